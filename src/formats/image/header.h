/* What an image file says of itself, which is known without decoding it. */
#pragma once

#include "formats/image/scrub.h"

#include <stdbool.h>

typedef struct {
    size_t width, height;     /* as stored, and so before any turn */
    bool is_lossy, has_alpha; /* `has_alpha` is known only for a lossy file */
} RasterHeader;

/* Reads a scrubbed file's header. The result has no size if anything is amiss, which a decoder can
 * then explain. */
RasterHeader raster_header(RasterKind kind, GBytes *file);
