/* Copies an image file with only what makes its pixels: no metadata but the orientation and the
 * colour profile, and of an animation only the first frame. A missing end marker is supplied. */
#pragma once

#include "formats/losses.h"

#include <glib.h>

typedef struct {
    GByteArray *file;   /* NULL if it is cut short, which some decoders would let pass */
    guint8 orientation; /* EXIF's, from 2 to 8; or 0 if it is upright */
    Losses losses;
} Scrubbed;

/* Gives a scrubbed JPEG back the one EXIF tag that it needs. */
void jpeg_add_orientation(GByteArray *jpeg, guint8 orientation);

typedef enum { RASTER_PNG, RASTER_JPEG, RASTER_WEBP, RASTER_GIF, RASTER_NONE } RasterKind;

/* The file's format, judged by its first bytes. */
RasterKind raster_kind(GBytes *file);

/* Neither raster_mime_type nor raster_scrub accepts RASTER_NONE. */
const char *raster_mime_type(RasterKind kind);
Scrubbed raster_scrub(RasterKind kind, GBytes *file);
