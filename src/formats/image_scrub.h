/* Copies an image file without its metadata. Each gives NULL if the file is cut short, which the
 * decoders would let pass. */
#pragma once

#include <glib.h>

GByteArray *png_scrub(GBytes *file);
GByteArray *jpeg_scrub(GBytes *file);

/* Gives a scrubbed JPEG back the one EXIF tag that it needs. */
void jpeg_add_orientation(GByteArray *jpeg, guint8 orientation);
