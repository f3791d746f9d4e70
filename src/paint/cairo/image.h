/* Images through cairo: smooth when shrunk, and sharp when enlarged if they have artwork. */
#pragma once

#include "paint/image/artwork_tiles.h"

#include <cairo.h>

/* Paints the image. `transform` maps the box to the pixels of `cr`, of which only those `visible`
 * matter. */
void cairo_paint_image(cairo_t *cr, Image *image, Rect box, Transform transform, Rect visible,
                       Patience patience);
