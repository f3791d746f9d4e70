/* PNG and JPEG files. */
#pragma once

#include "paint/image_encode.h"

enum { IMAGE_SIDE_LIMIT = 32767, IMAGE_MEGAPIXEL_LIMIT = 200 };

bool image_size_is_allowed(double width, double height);

/* By its first bytes. */
bool image_is_recognized(GBytes *file);

/* Upright, and with a source that has no camera or location data.
 * With no `key`, it gets one from its content. */
Image *image_decode(GBytes *file, const char *key, GError **error);
Image *image_decode_uri(const char *data_uri, const char *key, GError **error);

/* The inverse, for the caller to free. */
char *image_source_uri(const ImageSource *source);
