/* The Painter that shows a drawing on dark paper, by mapping its colours for another painter.
 *
 * An image is an island: it stays as it is, and so does whatever is painted over it, up to its
 * edge. So marks still read against a screenshot, and a black box on one stays black. */
#pragma once

#include "paint/effects/dark_color.h"
#include "paint/painter.h"

/* `target` is borrowed until the painter is dropped. Unless `is_dark`, the result only lends it. */
typedef struct {
    DynPainter ref;
    BoxPainter owned;
} ThemedPainter;

ThemedPainter themed_painter(DynPainter target, bool is_dark);
void themed_painter_finish(ThemedPainter *painter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ThemedPainter, themed_painter_finish)

/* Tells a dark painter of an image that it paints over, but did not paint itself. */
void themed_painter_add_island(const ThemedPainter *painter, Rect box, Transform placing);
