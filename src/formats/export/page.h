/* What the export options mean, for every format alike. */
#pragma once

#include "formats/export/export.h"
#include "formats/losses.h"
#include "paint/effects/dark.h"
#include "paint/image/view.h"
#include "scene/visibility/visible.h"

/* What one picture shows. */
typedef struct {
    size_t frame;     /* or SCENE_NONE */
    Indexes *objects; /* hidden ones may be among them */
    Rect area;
    Size scale; /* its sides differ only for an image that is put back to its own size */
    Color background;
    bool is_marked_image; /* so `at_source_size` applies */
    bool lacks_covers;    /* what covers its objects is yet to be found; only in a draft */
    bool is_dark;         /* its objects are painted for dark paper */
} ExportPage;

void export_page_finish(ExportPage *page);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ExportPage, export_page_finish)

bool export_page_plan(ExportPage *page, Drawing *drawing, const ExportOptions *options,
                      GError **error);

/* Like export_page_plan, but skips the slow search for what covers a selection. The size is the
 * same. */
bool export_page_draft(ExportPage *page, Drawing *drawing, const ExportOptions *options,
                       GError **error);

/* The page of a frame, with the objects and other frames that lie over it as they do on the
 * canvas: they may be there to hide something. */
ExportPage export_page_of_frame(Drawing *drawing, size_t frame, const ExportOptions *options);

/* A page around loose objects, whose painted bounds are `ink`. It takes `objects`. */
ExportPage export_page_around(const Drawing *drawing, Indexes *objects, Rect ink,
                              const ExportOptions *options);

/* The page's size in whole pixels. */
Size export_page_size(const ExportPage *page);
Transform export_page_to_pixels(const ExportPage *page);

/* The part of the drawing that the page's pixels show. */
Rect export_page_paper(const ExportPage *page);

/* What can be seen on the page, for the caller to free. */
Visible *export_page_visible(const ExportPage *page, const Scene *scene, Progress *progress);

/* Finds the frame that the options name; SCENE_NONE if they name none. */
bool export_find_frame(const Scene *scene, const ExportOptions *options, size_t *frame,
                       GError **error);

/* The part of the drawing that shows loose objects, whose painted bounds are `ink`. */
Rect export_area_around(Rect ink, const ExportOptions *options);

/* Takes the bytes, which may be NULL, and gives them back; or fails, if image_blur_count has moved
 * on from what it was before they were made. */
GBytes *export_if_sharp(GBytes *bytes, unsigned blurs_before, GError **error);

Color export_background(const Drawing *drawing, const ExportOptions *options);

/* Whether the options turn the drawing dark. One that is dark already is left alone. */
bool export_is_dark(const Drawing *drawing, const ExportOptions *options);

/* Tells whoever asked for the export what it dropped, if anything. */
void export_report(const ExportOptions *options, const Losses *losses);

/* The `objects` that are at least partly visible on the canvas, for the caller to free. */
Indexes *export_seen_among(const Scene *scene, const Indexes *objects);

/* The frame and its descendants or, for SCENE_NONE, every object. */
Indexes *export_objects(const Scene *scene, size_t frame);
