/* Image files. */
#pragma once

#include "formats/losses.h"
#include "paint/image/encode.h"

#define IMAGE_FORMAT_NAMES "PNG, JPEG, WebP, GIF or SVG"

/* Initialiser lists. The MIME types that lose least come first. */
#define IMAGE_ENDINGS ".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg", ".svgz"
#define IMAGE_MIME_TYPES "image/png", "image/svg+xml", "image/webp", "image/jpeg", "image/gif"

enum { IMAGE_SIDE_LIMIT = 32767, IMAGE_MEGAPIXEL_LIMIT = 200 };

bool image_size_is_allowed(double width, double height);

/* Whether the file's first bytes are those of a supported image format. */
bool image_is_recognized(GBytes *file);

/* Decodes an image, for the caller to unref. It is upright and in sRGB, and its source has no
 * camera or location data. With no `key`, it gets one from its content. */
Image *image_decode(GBytes *file, const char *key, GError **error);
Image *image_decode_uri(const char *data_uri, const char *key, GError **error);

/* Decodes a file from outside the drawing, and adds to `losses` what the image has lost on the way
 * in. */
Image *image_import(GBytes *file, Losses *losses, GError **error);

/* Like image_decode and image_decode_uri, but they leave a raster image to be decoded when its
 * pixels are first needed. One that is cut short or too large still fails at once, but damage
 * within it may be found only by image_load. */
Image *image_skim(GBytes *file, const char *key, GError **error);
Image *image_skim_uri(const char *data_uri, const char *key, GError **error);

/* The EXIF orientation of a raster image: from 2 to 8, or 0 if it is upright. */
guint8 image_file_orientation(GBytes *file);

/* The source as a data: URI, for the caller to free. */
char *image_source_uri(const ImageSource *source);

typedef struct {
    const char *name; /* the caller's own */
    const char *data_uri;
    Image *image; /* for the caller to unref; NULL if it cannot be read */
} ImageOrder;

/* Decodes the images in parallel, each with a key from its content. Returns what they lost. */
Losses image_decode_uris(ImageOrder *orders, size_t count);

/* A hash table from a string to an Image or NULL, which owns its keys and values. */
GHashTable *image_table_new(void);
