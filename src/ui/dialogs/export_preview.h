/* A small picture of a page. A large drawing is painted into it a part at a time. */
#pragma once

#include "formats/export/page.h"
#include "scene/visibility/covers.h"
#include "ui/kit/builder.h"

#include <cairo.h>

/* All zero is a preview that has not started. */
typedef struct {
    Size room; /* in real pixels */
    cairo_surface_t *surface;
    Transform to_pixels;
    CoverSearch *search; /* comes before the painting */
    guint painted;       /* of the page's objects */
    Image *image;
    bool is_draft;               /* an SVG in it is not yet sharp */
    unsigned artwork_tiles_done; /* the count when the preview was started */
    guint wake_up;
} ExportPreview;

/* Releases the preview. Call it also when the page changes, to start again. */
void export_preview_finish(ExportPreview *preview);

/* Places the preview in `box`, and paints more of it. It completes the page, if that is a draft. */
void export_preview_build(ExportPreview *preview, Ui *ui, ExportPage *page, Rect box);
