/* A layer that is drawn afresh for each frame, such as selection handles. Comparing its picture
 * with the last one finds the pixels to repaint, so nothing that draws there tracks its changes. */
#pragma once

#include "render/tiles.h"

/* All zero is an empty layer. */
typedef struct {
    Picture *picture; /* in screen coordinates */
} DecorationLayer;

/* Takes the picture. Adds the window pixels that changed to `damage`. */
void decoration_layer_update(DecorationLayer *marks, Picture *picture, const View *view,
                             cairo_region_t *damage);

void decoration_layer_show(const DecorationLayer *marks, const View *view, cairo_surface_t *window,
                           PixelRect area);
void decoration_layer_finish(DecorationLayer *marks);
