/* Reading a drawing for work, such as diff and merge, that may never need its images' pixels. The
 * window and exports decode every image at once, so that damage is an error on opening. */
#pragma once

#include "formats/drawing.h"

/* As drawing_from_bytes, but of a native file it decodes each raster image only when its pixels are
 * first needed. One that is cut short or too large is still refused at once. Copies of an image
 * share their redactions only if they have the same key, and those that the file says are
 * burnt in are not checked unless the image is decoded. */
Drawing *drawing_skim(GBytes *bytes, const char *name, GError **error);

/* Decodes all of the drawing's images, which finds any damage within them. */
bool drawing_load_images(const Drawing *drawing, GError **error);
