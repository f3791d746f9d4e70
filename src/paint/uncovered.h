/* What is left of a text or an image when all that is covered is taken out. */
#pragma once

#include "paint/mask.h"

/* A closure that covers the points of a mask at which nothing of the subject can be seen. */
typedef struct {
    const void *data;
    void (*paint)(const void *data, Mask *mask);
} Cover;

/* In each, `place` maps the other arguments' coordinates to the drawing's. */

bool area_is_uncovered(Rect area, Transform place, Cover cover);

/* With covered glyphs withheld, and bounds that are those of the rest. NULL if none is left. */
ShapedText *uncovered_text(const ShapedText *text, Point top_left, Transform place, Cover cover);

/* Cut to the pixels that can be seen, and `box` with it; covered ones among them get a colour
 * made from the others. NULL if none is left. */
Image *uncovered_image(Image *image, Rect *box, Transform place, Cover cover);
