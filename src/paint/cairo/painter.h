/* The Painter that makes pixels. */
#pragma once

#include "paint/cairo/surface.h"
#include "paint/painter.h"

/* Paints the pixels of an image surface inside `area`, and no others. One painter serves one
 * thread. The pixels are complete only once it is dropped. */
BoxPainter cairo_painter_new(cairo_surface_t *surface, cairo_rectangle_int_t area,
                             Transform to_pixels);

/* Paints through `cr`, whose matrix is the identity, and moves no edge to fit a pixel. */
BoxPainter cairo_exact_painter_new(cairo_t *cr, Size size, Transform to_surface);

/* Where a painter from this file now puts what it is given. */
Transform cairo_painter_transform(DynPainter painter);

/* Makes the painter draw an SVG from the pixels at hand, without waiting for sharp ones: see
 * paint/image/artwork_tiles.h. */
void cairo_painter_hurry(DynPainter painter);
