/* Pictures to test with, and drawings that hold them. */
#pragma once

#include "support/support.h"

/* Soft shapes and fine grain, which compress as a photo does. Each seed gives other ones. */
Pixels photo_pixels(int width, int height, guint32 seed);

void set_pixels(Pixels pixels, Rect area, uint32_t argb);

/* Both lose detail, and halve the colour's resolution. */
GBytes *jpeg_of(Pixels pixels, int quality);
GBytes *webp_of(Pixels pixels, int quality);

/* A native file with the objects, in which ' stands for ". The files, up to a NULL, are its assets
 * "a", "b" and so on. */
GBytes *file_with_assets(const char *objects, GBytes *const *files);
Drawing *drawing_with_assets(const char *objects, GBytes *const *files);

/* What saving it and opening it again gives. */
Drawing *saved_and_opened(const Drawing *drawing);

DynDraw object_in(const Drawing *drawing, const char *id);
Image *image_in(const Drawing *drawing, const char *id);
