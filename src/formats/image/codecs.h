/* The decoders behind formats/image/file.h. Each checks the size before it makes room for the
 * pixels. */
#pragma once

#include "paint/image.h"

/* Grey is stored as RGB. Inks are inverted, as Adobe's programs write them, and fill the pixel. */
typedef enum { CHANNELS_RGB, CHANNELS_GREY, CHANNELS_CMYK } Channels;

/* An image as its file has it. The pixels are not yet premultiplied, upright or in sRGB. */
typedef struct {
    Pixels pixels;
    Channels channels;
    GBytes *profile; /* ICC; may be NULL */
    double gamma;    /* in place of a profile; 0 for that of sRGB */
    bool is_opaque;  /* if that is known without looking */
} Decoded;

/* Each decoder fills in `decoded`, whose contents the caller frees, even after a failure. */
bool png_decode(GBytes *file, Decoded *decoded, GError **error);
bool jpeg_decode(GBytes *file, Decoded *decoded, GError **error);
bool webp_decode(GBytes *file, Decoded *decoded, GError **error);
bool gif_decode(GBytes *file, Decoded *decoded, GError **error);

/* Whether two PNGs have the same pixels, however compressed. False if either cannot be read. */
bool pngs_have_same_pixels(GBytes *first, GBytes *second);

/* Takes the pixels, and gives them as they are to be shown. `orientation` is EXIF's. */
Pixels decoded_take_pixels(Decoded *decoded, guint8 orientation);
