/* A layer that is drawn afresh for each frame, such as selection handles. Comparing its picture
 * with the last one finds the pixels to repaint, so nothing that draws there tracks its changes. */
#pragma once

#include "render/tiles.h"

/* All zero is an empty layer. */
typedef struct {
    Picture *picture; /* in screen coordinates */
} Marks;

/* Takes the picture. Adds the window pixels that changed to `damage`. */
void marks_update(Marks *marks, Picture *picture, const View *view, cairo_region_t *damage);

void marks_show(const Marks *marks, const View *view, cairo_surface_t *window, PixelRect area);
void marks_finish(Marks *marks);
