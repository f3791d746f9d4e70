/* A thin solid stroke as an outline to fill. cairo's own stroker makes a pen for each stroke and
 * several edges for each join, where a gentle bend needs only one point on either side. */
#pragma once

#include "paint/path.h"

#include <cairo.h>

/* Traces all that is `visible` within `radius` pixels of the transformed path, which must be near
 * the surface. */
void trace_ribbon(cairo_t *cr, const Path *path, Transform transform, double radius, Rect visible);
