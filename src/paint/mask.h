/* A grid of points in a drawing, each of which is covered or not.
 *
 * Points, since shapes that meet in the middle of a pixel would leave a seam in its coverage. */
#pragma once

#include "paint/painter.h"

#include <cairo.h>

/* Nothing is allocated until something is painted, which for most masks is never. */
typedef struct {
    Transform to_grid; /* from the drawing; a point is in the middle of each unit square */
    int width, height;
    cairo_surface_t *surface;
    BoxPainter painter;
} Mask;

void mask_finish(Mask *mask);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mask, mask_finish)

/* The part of the drawing that the grid lies in. */
Rect mask_area(const Mask *mask);

/* Whatever this paints opaquely is covered. */
DynPainter mask_painter(Mask *mask);
void mask_invert(Mask *mask);

/* Call between painting it and either of the next two, which are asked too often to do so. */
void mask_flush(const Mask *mask);

/* How many of the points in `cells`, a whole rectangle within the grid, are covered. */
size_t mask_count(const Mask *mask, Rect cells);
bool mask_covers(const Mask *mask, Rect cells);
bool mask_is_full(const Mask *mask);
