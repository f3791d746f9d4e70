/* What an image file says of itself, which is known without decoding it. */
#pragma once

#include "formats/image/scrub.h"

#include <stdbool.h>

typedef struct {
    size_t width, height;     /* as stored, and so before any turn */
    bool is_lossy, has_alpha; /* the second only of one that is lossy */
} RasterHeader;

/* For a scrubbed file. It has no size if anything is amiss, which a decoder can then explain. */
RasterHeader raster_header(RasterKind kind, GBytes *file);
