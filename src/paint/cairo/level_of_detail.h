/* Level of detail. A stroke or a text that is only a pixel or two across is painted as tinted boxes
 * that hold about as much ink, which look the same and cost far less. */
#pragma once

#include "paint/painter.h"

/* Each paints a stand-in and returns true, if at `scale` pixels to a unit there is no more to see.
 */
bool lod_paint_stroke(DynPainter painter, const Path *path, Stroke stroke, Rect bounds,
                      double scale);
bool lod_paint_text(DynPainter painter, const ShapedText *text, Point top_left, Color color,
                    double scale);
