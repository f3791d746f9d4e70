/* Objects that show part of an image. They are known by their properties: `asset`, and `crop` and
 * `redactions`, which are in the image's own pixels. */
#pragma once

#include "object/object.h"

/* Borrowed; NULL if the property is of another kind, or has none. */
Image *property_image(const Property *property, const void *self);

bool object_can_hide_pixels(DynDraw object);

/* Its image, borrowed; NULL if it has none, or cannot hide pixels. */
Image *object_image(DynDraw object);

/* The rest are for an object that has an image. */

/* The whole pixels that it shows. */
Rect object_crop(DynDraw object);
void object_set_crop(DynDraw object, Rect area);

const Rects *object_redactions(DynDraw object);

/* From the image's pixels to the coordinates of the object, when that has the size. */
Transform object_pixel_transform(DynDraw object, Size size);

/* Those of `a`, then those of `b` that none of them covers. For the caller to unref. */
const Rects *rects_joined(const Rects *a, const Rects *b);
