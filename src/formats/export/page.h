/* What the options mean, for every format alike. */
#pragma once

#include "formats/export/export.h"
#include "formats/losses.h"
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
    bool lacks_covers;    /* those of its objects, which only a draft may */
} ExportPage;

void export_page_finish(ExportPage *page);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ExportPage, export_page_finish)

bool export_page_plan(ExportPage *page, Drawing *drawing, const ExportOptions *options,
                      GError **error);

/* The same, less the search for what covers a selection, which is slow and leaves the size alone.
 */
bool export_page_draft(ExportPage *page, Drawing *drawing, const ExportOptions *options,
                       GError **error);

/* The page of a frame, with the objects and other frames that lie over it as they do on the
 * canvas: they may be there to hide something. */
ExportPage export_page_of_frame(Drawing *drawing, size_t frame, const ExportOptions *options);

/* Takes the objects, which have that ink. */
ExportPage export_page_around(const Drawing *drawing, Indexes *objects, Rect ink,
                              const ExportOptions *options);

/* In whole pixels. */
Size export_page_size(const ExportPage *page);
Transform export_page_to_pixels(const ExportPage *page);

/* The part of the drawing that those pixels show. */
Rect export_page_paper(const ExportPage *page);

/* What can be seen on it, for the caller to free. */
Visible *export_page_visible(const ExportPage *page, const Scene *scene, Progress *progress);

/* Finds the frame that the options name; SCENE_NONE if they name none. */
bool export_find_frame(const Scene *scene, const ExportOptions *options, size_t *frame,
                       GError **error);

/* The part of the drawing that shows loose objects, which have that ink. */
Rect export_area_around(Rect ink, const ExportOptions *options);

/* Takes the bytes, which may be NULL, and gives them back; or fails, if image_blur_count has moved
 * on from what it was before they were made. */
GBytes *export_if_sharp(GBytes *bytes, unsigned blurs_before, GError **error);

Color export_background(const Drawing *drawing, const ExportOptions *options);

/* Tells whoever asked for the export what it dropped, if anything. */
void export_report(const ExportOptions *options, const Losses *losses);

/* Those of the objects of which something can be seen on the canvas. */
Indexes *export_seen_among(const Scene *scene, const Indexes *objects);

/* The frame and its descendants or, for SCENE_NONE, every object. */
Indexes *export_objects(const Scene *scene, size_t frame);
