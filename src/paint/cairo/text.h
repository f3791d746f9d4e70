/* Glyphs through cairo: from its cache when small and upright, or else as paths or pictures. */
#pragma once

#include "paint/text.h"

#include <cairo.h>

/* `transform` maps `top_left` to the pixels of `cr`, of which only those `visible` matter. */
void cairo_paint_text(cairo_t *cr, const ShapedText *text, Point top_left, Color color,
                      Transform transform, Rect visible);
