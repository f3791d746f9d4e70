/* Hands paths to cairo, in pixels. Private to paint/.
 *
 * cairo goes wrong without an error on coordinates near 100,000, and dashes cost by their whole
 * length, seen or not. So geometry that reaches far outside `visible` is cut first, in doubles. */
#pragma once

#include "paint/painter.h"

#include <cairo.h>

/* Rounds the same way on both sides of zero, so that neighbouring tiles agree. */
static inline double nearest_pixel(double value) {
    return floor(value + 0.5 + 1e-6);
}

void set_matrix(cairo_t *cr, Transform t);

/* Adds the path as it is. */
void trace_path(cairo_t *cr, const Path *path, Transform transform);

/* Adds a path that encloses the same part of `visible`. */
void trace_area(cairo_t *cr, const Path *path, Transform transform, Rect visible);

/* Strokes with the current source. The width is in pixels. */
void stroke_path(cairo_t *cr, const Path *path, Transform transform, Stroke stroke, Rect visible);

/* Whether a path with these bounds can go to cairo as it is. */
bool is_safe_to_trace(Rect bounds, Transform transform, Rect visible);
