/* Pixels as files, with no metadata. The same pixels give the same bytes. */
#pragma once

#include "paint/image.h"

GBytes *png_encode(Pixels pixels);

/* A lossy WebP, with lossless alpha. NULL if it fails, as past 16,383 pixels a side. */
GBytes *webp_encode(Pixels pixels);

/* A JPEG of a photo (see image_is_photo), which would be several times larger as a PNG. It is the
 * image's own file if every reader shows that as we do, and else has that file's quality. */
GBytes *jpeg_encode(const Image *photo);

/* The `area` of a JPEG, black in the redactions, with its colour profile. The area and the
 * redactions are in whole stored pixels. It works in the file's own samples and tables, so blocks
 * that stay in place come back almost exactly. A block that holds no pixel that is left has no
 * effect on the result. NULL if the file is CMYK, or is damaged. */
GBytes *jpeg_cut(GBytes *file, Rect area, Rect *redactions, size_t count);
