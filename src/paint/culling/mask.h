/* A grid of points in a drawing, each of which is covered or not.
 *
 * Points, since shapes that meet in the middle of a pixel would leave a seam in its coverage. */
#pragma once

#include "paint/painter.h"

#include <cairo.h>

/* Ink of which less than this share gets through to the eye cannot be seen. */
#define FAINTEST_SEEN 0.05

/* A closure that says whether a point of the drawing is covered, or surely all of an area. */
typedef struct {
    void *data;
    size_t number;
    bool (*covers)(void *data, size_t number, Point point);
    bool (*surely_covers)(void *data, size_t number, Rect area);
} Probe;

/* Nothing is allocated until something is painted, which for most masks is never. */
typedef struct {
    Transform to_grid; /* from the drawing; a point is in the middle of each unit square */
    int width, height;
    double fading;     /* how much of the subject's ink is lost with no cover at all, from 0 to 1 */
    bool is_for_shape; /* so thin lines, which only cross a shape, need not be painted */
    bool is_all_covered;
    Probe probe; /* may be all zero; what it covers need not be painted */
    cairo_surface_t *surface;
    BoxPainter painter;
    PainterVTable textless;
} Mask;

void mask_finish(Mask *mask);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mask, mask_finish)

/* The part of the drawing that the grid lies in. */
Rect mask_area(const Mask *mask);

/* A point is covered once the shapes and images that this paints there leave the subject too faint
 * to see. Text covers nothing. */
DynPainter mask_painter(Mask *mask);
void mask_invert(Mask *mask);

/* Covers a line as an opaque stroke would, but far faster. The line must come near the mask's
 * area. */
void mask_add_line(Mask *mask, Point from, Point to, double radius);

/* The least opacity, out of 255, that covers a point. */
guint8 mask_threshold(const Mask *mask);

/* Whether it is sure that no point is covered. */
bool mask_is_untouched(const Mask *mask);

/* A quick test of whether every point is covered, which may say no though they are. */
bool mask_is_surely_full(const Mask *mask);

/* Call after painting the mask and before reading its points. The functions that read them are
 * called too often to flush for themselves. */
void mask_flush(const Mask *mask);

/* The opacity that is painted at each point of a row. It must have been painted. */
const guint8 *mask_row(const Mask *mask, int y);

/* How many of the points in `cells`, a whole rectangle within the grid, are covered. */
size_t mask_count(const Mask *mask, Rect cells);
bool mask_covers(const Mask *mask, Rect cells);
bool mask_is_full(const Mask *mask);
