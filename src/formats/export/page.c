#include "formats/export/page.h"

#include "base/file.h"
#include "scene/query.h"
#include "scene/visibility/covers.h"

#include <string.h>

static const double DEFAULT_PADDING = 10;

/* An image that takes less of a picture than this is a part of it, not its subject. */
static const double SUBJECT_SHARE = 0.25;

static size_t find_frame(const Scene *scene, const char *name) {
    size_t by_id = SCENE_NONE;
    for (size_t i = 0; i < scene_count(scene); i++) {
        if (!scene_has_flag(scene, i, IS_SCREEN))
            continue;
        if (strcmp(scene_node(scene, i)->name, name) == 0)
            return i;
        if (strcmp(symbol_text(scene_node(scene, i)->id), name) == 0)
            by_id = i;
    }
    return by_id;
}

bool export_find_frame(const Scene *scene, const ExportOptions *options, size_t *frame,
                       GError **error) {
    *frame = options->frame ? find_frame(scene, options->frame) : SCENE_NONE;
    return !options->frame || *frame != SCENE_NONE ||
           format_fail(error, "there is no frame named \"%s\"", options->frame);
}

static double padding_or(double otherwise, const ExportOptions *options) {
    return options->has_padding ? options->padding : otherwise;
}

Rect export_area_around(Rect ink, const ExportOptions *options) {
    /* Whole units, so that edges which are crisp on the canvas are crisp here. */
    return rect_rounded_out(
        rect_grown(rect_is_nowhere(ink) ? (Rect){0} : ink, padding_or(DEFAULT_PADDING, options)));
}

static ExportPage page_of_area(const Drawing *drawing, Indexes *objects, Rect area,
                               const ExportOptions *options) {
    const double scale = options->width > 0   ? options->width / MAX(area.w, 1)
                         : options->scale > 0 ? options->scale
                                              : 1;
    return (ExportPage){SCENE_NONE,
                        objects,
                        area,
                        {scale, scale},
                        .background = export_background(drawing, options),
                        .is_dark = export_is_dark(drawing, options)};
}

ExportPage export_page_around(const Drawing *drawing, Indexes *objects, Rect ink,
                              const ExportOptions *options) {
    return page_of_area(drawing, objects, export_area_around(ink, options), options);
}

/* Whether the object, which comes after the frame, is in no other frame that lies clear of it. A
 * neighbour's edge may spill over, and is no part of the picture. */
static bool may_lie_over(const Scene *scene, size_t index, size_t frame) {
    for (; index != SCENE_NONE && index > frame; index = scene_parent(scene, index)) {
        if (!scene_has_flag(scene, index, IS_SCREEN))
            continue;
        const Rect shared =
            rect_intersection(scene_footprint(scene, index), scene_footprint(scene, frame));
        if (shared.w <= 0 || shared.h <= 0)
            return false;
    }
    return true;
}

ExportPage export_page_of_frame(Drawing *drawing, size_t frame, const ExportOptions *options) {
    Scene *scene = drawing->scene;
    const Rect footprint = scene_footprint(scene, frame);
    ExportPage page = page_of_area(drawing, export_objects(scene, frame),
                                   rect_grown(footprint, padding_or(0, options)), options);
    page.frame = frame;
    const size_t end = frame + page.objects->len;
    g_autoptr(Indexes) near = scene_query(scene, footprint);
    for (guint i = 0; i < near->len; i++)
        if (INDEX_AT(near, i) >= end && may_lie_over(scene, INDEX_AT(near, i), frame))
            g_array_append_val(page.objects, INDEX_AT(near, i));
    return page;
}

/* The lowest of the objects that has ink, if that is an image; or SCENE_NONE. */
static size_t image_under(const Scene *scene, const Indexes *objects) {
    for (guint i = 0; i < objects->len; i++) {
        const size_t index = INDEX_AT(objects, i);
        if (scene_is_shown(scene, index) && !scene_has_flag(scene, index, WRAPS_CHILDREN))
            return object_shows_image(scene_object(scene, index)) ? index : SCENE_NONE;
    }
    return SCENE_NONE;
}

/* Scales the page to the image's pixels, and moves its edges out to lie between two of them. */
static void fit_to_pixels(ExportPage *page, const Scene *scene, size_t image) {
    DrawContext context = scene_context(scene, image);
    context.size = (Size){0};
    const Size own = draw_measure(scene_object(scene, image), &context);
    const Size pixels =
        fmod(scene_node(scene, image)->angle, 180) == 0 ? own : (Size){own.h, own.w};
    const Transform from_pixels = transform_onto(pixels, scene_footprint(scene, image));
    const Rect area = transform_rect(transform_inverse(from_pixels), page->area);
    page->area = transform_rect(from_pixels, rect_rounded_out(rect_grown(area, -1e-3)));
    page->scale = (Size){1 / from_pixels.xx, 1 / from_pixels.yy};
}

/* Takes the objects. */
static ExportPage page_of_objects(Drawing *drawing, Indexes *objects,
                                  const ExportOptions *options) {
    Scene *scene = drawing->scene;
    const Rect ink = visible_bounds(scene, objects);
    const size_t image = image_under(scene, objects);
    if (image == SCENE_NONE || rect_is_nowhere(ink))
        return export_page_around(drawing, objects, ink, options);
    const Rect box = scene_footprint(scene, image);
    const bool holds_marks = rect_encloses(rect_grown(box, 1e-6), ink);
    ExportPage page = holds_marks ? page_of_area(drawing, objects,
                                                 rect_grown(ink, padding_or(0, options)), options)
                                  : export_page_around(drawing, objects, ink, options);
    page.is_marked_image = fmod(scene_node(scene, image)->angle, 90) == 0 &&
                           box.w * box.h > SUBJECT_SHARE * ink.w * ink.h;
    if (page.is_marked_image && options->at_source_size) {
        fit_to_pixels(&page, scene, image);
        if (holds_marks && !options->has_background)
            page.background = COLOR_NONE;
    }
    return page;
}

static bool is_one_frame(const Scene *scene, const Indexes *objects) {
    return objects->len > 0 && scene_has_flag(scene, INDEX_AT(objects, 0), IS_SCREEN) &&
           INDEX_AT(objects, objects->len - 1) < scene_subtree_end(scene, INDEX_AT(objects, 0));
}

bool export_page_draft(ExportPage *page, Drawing *drawing, const ExportOptions *options,
                       GError **error) {
    Scene *scene = drawing->scene;
    size_t frame = SCENE_NONE;
    if (!export_find_frame(scene, options, &frame, error))
        return false;
    if (options->only && is_one_frame(scene, options->only))
        frame = INDEX_AT(options->only, 0);
    if (frame != SCENE_NONE) {
        *page = export_page_of_frame(drawing, frame, options);
    } else if (options->only) {
        *page = page_of_objects(drawing, g_array_copy((Indexes *)options->only), options);
        page->lacks_covers = true;
    } else {
        *page = page_of_objects(drawing, export_objects(scene, SCENE_NONE), options);
    }
    return true;
}

bool export_page_plan(ExportPage *page, Drawing *drawing, const ExportOptions *options,
                      GError **error) {
    if (!export_page_draft(page, drawing, options, error))
        return false;
    if (page->lacks_covers)
        scene_add_covers(drawing->scene, page->objects, page->area);
    page->lacks_covers = false;
    return true;
}

Visible *export_page_visible(const ExportPage *page, const Scene *scene, Progress *progress) {
    Visible *visible = visible_new(scene, page->objects, NULL, progress);
    visible_limit(visible, export_page_paper(page));
    return visible;
}

void export_page_finish(ExportPage *page) {
    g_clear_pointer(&page->objects, g_array_unref);
}

Size export_page_size(const ExportPage *page) {
    return (Size){MAX(round(page->area.w * page->scale.w), 1),
                  MAX(round(page->area.h * page->scale.h), 1)};
}

Transform export_page_to_pixels(const ExportPage *page) {
    const Size scale = page->scale;
    return (Transform){scale.w, 0, 0, scale.h, -page->area.x * scale.w, -page->area.y * scale.h};
}

Rect export_page_paper(const ExportPage *page) {
    const Size pixels = export_page_size(page);
    return (Rect){page->area.x, page->area.y, pixels.w / page->scale.w, pixels.h / page->scale.h};
}

GBytes *export_if_sharp(GBytes *bytes, unsigned blurs_before, GError **error) {
    if (!bytes || image_blur_count() == blurs_before)
        return bytes;
    g_bytes_unref(bytes);
    format_fail(error, "an SVG image takes too long to draw sharp at this size; make it smaller, "
                       "or put a PNG of it in its place");
    return NULL;
}

Color export_background(const Drawing *drawing, const ExportOptions *options) {
    const Color paper = options->has_background ? options->background : drawing->background;
    return export_is_dark(drawing, options) && color_is_light(paper) ? color_for_dark(paper)
                                                                     : paper;
}

bool export_is_dark(const Drawing *drawing, const ExportOptions *options) {
    return options->theme == EXPORT_DARK && color_is_light(drawing->background);
}

void export_report(const ExportOptions *options, const Losses *losses) {
    if (options->losses)
        *options->losses = losses_text(losses);
}

Indexes *export_seen_among(const Scene *scene, const Indexes *objects) {
    Indexes *seen = indexes_new();
    if (objects->len == 0)
        return seen;
    g_autoptr(Indexes) all = export_objects(scene, SCENE_NONE);
    g_autoptr(Visible) visible = visible_new(scene, all, NULL, NULL);
    for (guint i = 0; i < objects->len; i++) {
        g_autoptr(Picture) picture = visible_picture(visible, INDEX_AT(objects, i));
        if (picture && !rect_is_nowhere(picture_bounds(picture)))
            g_array_append_val(seen, INDEX_AT(objects, i));
    }
    return seen;
}

Indexes *export_objects(const Scene *scene, size_t frame) {
    Indexes *objects = indexes_new();
    if (frame == SCENE_NONE)
        indexes_add_range(objects, 0, scene_count(scene));
    else
        indexes_add_range(objects, frame, scene_subtree_end(scene, frame));
    return objects;
}
