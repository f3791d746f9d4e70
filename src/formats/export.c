#include "formats/export.h"

#include "formats/file.h"
#include "formats/image_file.h"
#include "render/patches.h"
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

static bool is_marked_up_image(const Scene *scene, Rect content) {
    return scene_count(scene) > 0 && object_shows_image(scene_object(scene, 0)) &&
           scene_is_shown(scene, 0) &&
           rect_encloses(rect_grown(scene_footprint(scene, 0), 1e-6), content);
}

static Rect export_area(Scene *scene, size_t frame, const ExportOptions *options) {
    const Rect content =
        frame != SCENE_NONE ? scene_footprint(scene, frame) : scene_content_bounds(scene);
    if (frame != SCENE_NONE || is_marked_up_image(scene, content))
        return rect_grown(content, options->has_padding ? options->padding : 0);
    const Rect padded = rect_grown(rect_is_nowhere(content) ? (Rect){0} : content,
                                   options->has_padding ? options->padding : DEFAULT_PADDING);
    /* Whole units, so that edges which are crisp on the canvas are crisp here. */
    return rect_between((Point){floor(padded.x), floor(padded.y)},
                        (Point){ceil(padded.x + padded.w), ceil(padded.y + padded.h)});
}

static GBytes *encode_area(Drawing *drawing, Rect area, const ExportOptions *options,
                           GError **error) {
    const double scale = options->width > 0   ? options->width / MAX(area.w, 1)
                         : options->scale > 0 ? options->scale
                                              : 1;
    const double width = MAX(round(area.w * scale), 1), height = MAX(round(area.h * scale), 1);
    if (!image_size_is_allowed(width, height)) {
        format_fail(error,
                    "the picture would be %.0f by %.0f pixels, past %d a side or %d megapixels; "
                    "give a smaller --width or --scale",
                    width, height, IMAGE_SIDE_LIMIT, IMAGE_MEGAPIXEL_LIMIT);
        return NULL;
    }
    const Pixels pixels =
        render_pixels(drawing->scene, rect_origin(area), scale, (int)width, (int)height,
                      options->has_background ? options->background : drawing->background);
    GBytes *png = png_encode(pixels);
    g_free(pixels.argb);
    return png;
}

GBytes *export_png(Drawing *drawing, const ExportOptions *options, GError **error) {
    Scene *scene = drawing->scene;
    const size_t frame = options->frame ? find_frame(scene, options->frame) : SCENE_NONE;
    if (options->frame && frame == SCENE_NONE) {
        format_fail(error, "there is no frame named \"%s\"", options->frame);
        return NULL;
    }
    scene_isolate(scene, frame == SCENE_NONE ? 0 : scene_node(scene, frame)->id);
    GBytes *png = encode_area(drawing, export_area(scene, frame, options), options, error);
    scene_isolate(scene, 0);
    return png;
}
