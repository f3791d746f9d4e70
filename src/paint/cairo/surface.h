/* cairo's image surfaces. Whoever paints on one flushes it, so that others may read its pixels. */
#pragma once

#include "paint/color.h"
#include "paint/image.h"

#include <cairo.h>

/* A new, transparent surface. As with any allocation, a lack of memory ends the program. */
cairo_surface_t *surface_new(cairo_format_t format, int width, int height);

/* Surfaces over existing pixels, which they borrow. */
cairo_surface_t *surface_of_pixels(Pixels pixels);
cairo_surface_t *surface_sharing(cairo_surface_t *other);

/* Fills the area, replacing what is there, alpha and all. */
void fill_pixels(cairo_surface_t *surface, cairo_rectangle_int_t area, Color color);

cairo_rectangle_int_t surface_area(cairo_surface_t *surface);

void set_source_color(cairo_t *cr, Color color);
