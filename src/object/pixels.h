/* Objects that show part of an image. They are known by their properties: `asset`, and `crop` and
 * `redactions`, which are in the image's own pixels. Those that also have `keep_cropped`,
 * `origin_x` and `origin_y` can be saved without their cropped pixels. */
#pragma once

#include "object/object.h"

#define REMAINDER_PREFIX "cut-"

/* Whether its file was made here, by leaving pixels out, rather than given to us. */
bool image_is_remainder(const Image *image);

/* Borrowed; NULL if the property is of another kind, or has none. */
Image *property_image(const Property *property, const void *self);

bool object_can_hide_pixels(DynDraw object);
bool object_can_be_trimmed(DynDraw object);

/* Whether the property is the image that the object's crop and redactions are of. */
bool property_is_cropped(const Property *property, DynDraw object);

/* Whether a file has to state the property for it to be read back. */
bool property_needs_stating(const Property *property, DynDraw object);

/* Its image, borrowed; NULL if it has none, or cannot hide pixels. */
Image *object_image(DynDraw object);

/* The rest are for an object that has an image. */

/* The whole pixels that it shows. */
Rect object_crop(DynDraw object);
void object_set_crop(DynDraw object, Rect area);

/* Whether its cropped pixels are to be saved. */
bool object_keeps_cropped(DynDraw object);
void object_set_keeps_cropped(DynDraw object, bool keeps);

/* Where its image lay in the first original, before cropped pixels were left out. */
Point object_pixel_origin(DynDraw object);

/* Gives it `part`, which is that area of its image, and leaves it looking the same. */
void object_trim(DynDraw object, Image *part, Rect area);

/* Has it neither keep cropped pixels, nor tell where its own lay. */
void object_forget_original(DynDraw object);

const Rects *object_redactions(DynDraw object);

/* From the image's pixels to the coordinates of the object, when that has the size. */
Transform object_pixel_transform(DynDraw object, Size size);

/* From an array of Rect. For the caller to unref. */
const Rects *rects_of_array(const GArray *array);

/* Those of `a`, then those of `b` that none of them covers. For the caller to unref. */
const Rects *rects_joined(const Rects *a, const Rects *b);

/* Those that reach into the area, as whole pixels, cut to it and measured from its corner. For the
 * caller to unref. */
const Rects *rects_within(const Rects *rects, Rect area);
