/* Pixels as files, with no metadata. The same pixels give the same bytes. */
#pragma once

#include "paint/image.h"

GBytes *png_encode(Pixels pixels);

/* For an image that image_is_photo, which would be several times larger as a PNG. It is the
 * image's own file if every reader shows that as we do. */
GBytes *jpeg_encode(const Image *photo);
