/* Reading and changing what a Croppable object shows, one thing at a time. */
#pragma once

#include "object/croppable.h"
#include "object/object.h"

#define REMAINDER_PREFIX "cut-"

/* Whether the image's file was made here, by leaving pixels out, rather than given to us. */
bool image_is_remainder(const Image *image);

/* The property's image, borrowed; NULL if it is of another kind, or holds none. */
Image *property_image(const Property *property, const void *self);

/* Whether the property is the image that the object's crop and redactions are of. */
bool property_is_cropped(const Property *property, DynDraw object);

/* The object's image, borrowed; NULL if it has none, or is not Croppable. */
Image *object_image(DynDraw object);

/* The object_ functions below need an object that has an image. */

void object_set_image(DynDraw object, Image *image);

/* The whole pixels that the object shows. */
Rect object_crop(DynDraw object);
void object_set_crop(DynDraw object, Rect area);

/* Whether the object's cropped pixels are to be saved. */
bool object_keeps_cropped(DynDraw object);
void object_set_keeps_cropped(DynDraw object, bool keeps);

/* Where the object's image lay in the first original, before cropped pixels were left out. */
Point object_pixel_origin(DynDraw object);

/* Gives the object `part`, which is that area of its image, and leaves it looking the same. */
void object_trim(DynDraw object, Image *part, Rect area);

/* Makes the object neither keep its cropped pixels nor tell where its own lay in the original. */
void object_forget_original(DynDraw object);

const Rects *object_redactions(DynDraw object);
void object_set_redactions(DynDraw object, const Rects *redactions);

/* Maps the image's pixels to the coordinates of the object, were that of `size`. */
Transform object_pixel_transform(DynDraw object, Size size);

/* Rects made from an array of Rect, for the caller to unref. */
const Rects *rects_of_array(const GArray *array);

/* The rectangles of `a`, then those of `b` that none of them covers. For the caller to unref. */
const Rects *rects_joined(const Rects *a, const Rects *b);

/* The rectangles that reach into the area, as whole pixels, cut to it and measured from its corner.
 * For the caller to unref. */
const Rects *rects_within(const Rects *rects, Rect area);
