/* What an image file says of itself, which is known without decoding it. */
#pragma once

#include "formats/image_scrub.h"

#include <stdbool.h>

typedef struct {
    size_t width, height; /* as stored, and so before any turn */
    bool is_photo;        /* it is opaque, and was compressed with loss */
} RasterHeader;

/* For a scrubbed file. It has no size if anything is amiss, which a decoder can then explain. */
RasterHeader raster_header(RasterKind kind, GBytes *file);
