/* What is left of an image without the pixels that are hidden, as a file of its own.
 *
 * A photo stays a JPEG, a lossy WebP with alpha stays one, an SVG becomes one that holds only fine
 * pixels, and the rest are PNGs. Its bytes and its key depend on nothing that is hidden. Recent
 * results are kept, so asking again encodes nothing. Only one thread at a time may ask. */
#pragma once

#include "paint/image.h"

#include <cairo.h>

/* The `area` of the image, black in `hidden`, which is measured from the corner of the area. It is
 * for the caller to unref, and of no use if the image turns out to have a fault. */
Image *image_remainder(Image *image, Rect area, const cairo_region_t *hidden);

/* Call for an undecoded image whose file lists `hidden` as redacted. If its key says that it was
 * made here, it counts as black there until it is decoded, and so goes out as it came in. */
void image_presume_remainder(Image *image, const cairo_region_t *hidden);
