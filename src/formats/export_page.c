#include "formats/export_page.h"

#include "formats/file.h"
#include "scene/query.h"

#include <string.h>

static const double DEFAULT_PADDING = 10;

static size_t find_frame(const Scene *scene, const char *name) {
    size_t by_id = SCENE_NONE;
    for (size_t i = 0; i < scene_count(scene); i++) {
        if (scene_containment(scene, i) != CONTAINS_SCREEN)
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

static bool is_marked_up_image(const Scene *scene, Rect content) {
    return scene_count(scene) > 0 && object_shows_image(scene_object(scene, 0)) &&
           scene_is_shown(scene, 0) &&
           rect_encloses(rect_grown(scene_footprint(scene, 0), 1e-6), content);
}

Rect export_area_around(Rect content, const ExportOptions *options) {
    const Rect padded = rect_grown(rect_is_nowhere(content) ? (Rect){0} : content,
                                   options->has_padding ? options->padding : DEFAULT_PADDING);
    /* Whole units, so that edges which are crisp on the canvas are crisp here. */
    return rect_rounded_out(padded);
}

Rect export_area(Scene *scene, size_t frame, const ExportOptions *options) {
    const Rect content =
        frame != SCENE_NONE ? scene_footprint(scene, frame) : scene_content_bounds(scene);
    if (frame != SCENE_NONE || is_marked_up_image(scene, content))
        return rect_grown(content, options->has_padding ? options->padding : 0);
    return export_area_around(content, options);
}

double export_scale(Rect area, const ExportOptions *options) {
    return options->width > 0   ? options->width / MAX(area.w, 1)
           : options->scale > 0 ? options->scale
                                : 1;
}

Size export_pixel_size(Rect area, double scale) {
    return (Size){MAX(round(area.w * scale), 1), MAX(round(area.h * scale), 1)};
}

Color export_background(const Drawing *drawing, const ExportOptions *options) {
    return options->has_background ? options->background : drawing->background;
}

Indexes *export_objects(const Scene *scene, size_t frame) {
    Indexes *objects = indexes_new();
    if (frame == SCENE_NONE)
        indexes_add_range(objects, 0, scene_count(scene));
    else
        indexes_add_range(objects, frame, scene_subtree_end(scene, frame));
    return objects;
}
