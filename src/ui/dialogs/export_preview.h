/* A small picture of a page. A large drawing is painted into it a part at a time. */
#pragma once

#include "formats/export/page.h"
#include "scene/visibility/covers.h"
#include "ui/kit/builder.h"

#include <cairo.h>

/* All zero has yet to start. */
typedef struct {
    Size room; /* in real pixels */
    cairo_surface_t *surface;
    Transform to_pixels;
    CoverSearch *search; /* comes before the painting */
    guint painted;       /* of the page's objects */
    Image *image;
    bool is_draft;               /* an SVG in it is not yet sharp */
    unsigned artwork_tiles_done; /* when it was started */
    guint wake_up;
} ExportPreview;

/* Call it also when the page changes. */
void export_preview_finish(ExportPreview *preview);

/* Completes the page, if it is a draft. */
void export_preview_build(ExportPreview *preview, Ui *ui, ExportPage *page, Rect box);
