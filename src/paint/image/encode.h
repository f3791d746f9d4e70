/* Pixels as files, with no metadata. The same pixels give the same bytes. */
#pragma once

#include "paint/image.h"

GBytes *png_encode(Pixels pixels);

/* With loss, but for its alpha. NULL if it fails, as past 16,383 pixels a side. */
GBytes *webp_encode(Pixels pixels);

/* For an image that image_is_photo, which would be several times larger as a PNG. It is the
 * image's own file if every reader shows that as we do, and else has that file's quality. */
GBytes *jpeg_encode(const Image *photo);

/* The `area` of a JPEG, black in the redactions, with its colour profile. Both are whole pixels
 * within it, as they are stored. A block that holds no pixel that is left has no effect on the
 * result. NULL if the file has inks for colours, or is damaged. */
GBytes *jpeg_cut(GBytes *file, Rect area, Rect *redactions, size_t count);
