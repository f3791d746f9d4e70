/* An Image is reference-counted pixels, with the file they came from. */
#pragma once

#include "paint/geometry.h"

#include <stdint.h>

typedef struct Image Image;

/* Premultiplied, in rows without padding. */
typedef struct {
    uint32_t *argb;
    int width, height;
} Pixels;

bool pixels_are_opaque(Pixels pixels);

/* What a drawing stores of an image. */
typedef struct {
    char *key;
    const char *mime_type;
    GBytes *bytes;
} ImageSource;

/* Takes the pixels and the source. `source` is all zero for pixels that are never saved. */
Image *image_new(Pixels pixels, ImageSource source);
Image *image_ref(Image *image);
void image_unref(Image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_unref)

Size image_size(const Image *image);
const ImageSource *image_source(const Image *image);

Pixels image_pixels(const Image *image);

/* Takes the pixels, which were made from those of `original`. */
Image *image_derived(const Image *original, Pixels pixels);

/* Whether the image's pixels, or those it was derived from, came from a JPEG or an opaque, lossy
 * WebP. */
bool image_is_photo(const Image *image);

/* A string that is the same just when the pixels are. Call it on the UI thread. */
const char *image_digest(Image *image);

/* The whole pixels of the image that `crop` touches; all of them if it touches none. */
Rect image_crop_area(const Image *image, Rect crop);

/* The pixels in the crop area, black where a redaction touches them. No filter can let what is
 * hidden show at an edge. It is cheap enough to call at each draw. */
Image *image_cut(Image *image, Rect crop, const Rect *redactions, size_t count);

/* The pixels, halved until they are near the size at which they are `shown`. Any thread may ask. */
Pixels image_pixels_for(Image *image, Size shown);
