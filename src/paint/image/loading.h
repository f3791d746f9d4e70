/* Images whose pixels are decoded when they are first needed, on whichever thread needs them. */
#pragma once

#include "paint/image.h"

/* Gives the pixels as they are to be shown, or none. */
typedef Pixels ImageDecoder(GBytes *file, GError **error);

/* Takes the source and the pixels, which may be only a size. */
Image *image_from_file(Pixels pixels, ImageSource source, ImageDecoder *decode, bool is_photo);

/* Takes the key, in place of its own. For an image that nothing else has seen yet. */
void image_set_key(Image *image, char *key);

/* Decodes the image now. An image that fails shows nothing. */
bool image_load(const Image *image, GError **error);

/* Why the image failed to be decoded, or NULL if it has not. It decodes nothing. */
const char *image_fault(const Image *image);

/* The same image, with no pixels yet; NULL if they could not be decoded again. A thread may be
 * reading the pixels of an image at any time, so only dropping it can free them. */
Image *image_unloaded(const Image *image);

/* Takes a note of what its pixels are presumed to be like. It lapses once they can be looked at. */
void image_presume(Image *image, char *presumption);
const char *image_presumption(const Image *image);

/* How many bytes of pixels the image holds just now. */
size_t image_pixel_weight(const Image *image);
