/* What is left of a file's images when all that is covered is taken out.
 *
 * A pixel is kept if it can be seen in any place where its image is used. So one picture under
 * forty different buttons is still one picture. */
#pragma once

#include "paint/culling/uncovered.h"

typedef struct SeenPixels SeenPixels;

/* `scale` is the file's pixels to a unit, or 0 if it keeps its images as images. The result is
 * reference-counted. */
SeenPixels *seen_pixels_new(double scale);
SeenPixels *seen_pixels_ref(SeenPixels *seen);
void seen_pixels_unref(SeenPixels *seen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeenPixels, seen_pixels_unref)

/* An image in its place. `place` maps the box to the drawing. */
typedef struct {
    Image *image;
    Rect box;
    Transform place;
    Cover cover;
} ImageUse;

/* Notes a use of an image. Note every use before taking any. One that was not noted shares with no
 * other. */
void seen_pixels_note(SeenPixels *seen, const ImageUse *use);

/* The image to paint, and in `box` where. Pixels that are covered get a colour made from the
 * others, or are cut off. NULL if this use shows none. */
Image *seen_pixels_take(SeenPixels *seen, const ImageUse *use, Rect *box);
