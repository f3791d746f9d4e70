/* How wide Excalidraw draws a freehand stroke. */
#pragma once

#include "base/json.h"
#include "paint/geometry.h"

/* A stroke's width as a multiple of its strokeWidth: at half pressure, and at constant width. */
#define EVEN_PEN 6
#define CONSTANT_PEN 2.8

/* Convert between pressure and width, where the width at half pressure is 1. */
double pen_width_at(double pressure);
double pen_pressure_for(double width);

/* The pressure at each of the element's points, for the caller to free. */
double *pen_pressures(const Json *element, const Point *points, size_t count);
