/* How wide Excalidraw draws a freehand stroke. */
#pragma once

#include "base/json.h"
#include "paint/geometry.h"

/* How many times its strokeWidth it is wide: at half pressure, and when it is set to be constant.
 */
#define EVEN_PEN 6
#define CONSTANT_PEN 2.8

/* As a share of the width at half pressure, and back. */
double pen_width_at(double pressure);
double pen_pressure_for(double width);

/* One for each of the element's points, for the caller to free. */
double *pen_pressures(const Json *element, const Point *points, size_t count);
