#include "scene/visibility/visible.h"

#include "paint/culling/painter.h"
#include "paint/culling/trim.h"
#include "scene/connectors/connectors.h"
#include "scene/paint.h"
#include "scene/query.h"
#include "scene/visibility/layers.h"
#include "trait/shared.h"

struct Visible {
    const Scene *scene;
    Layers *layers;
    Rect limit;          /* nowhere: there is none */
    SeenPixels **pixels; /* it points to NULL until they are shared, or first needed */
};

/* The object whose covers are wanted. */
typedef struct {
    const Visible *visible;
    size_t index, layer;
} Subject;

Visible *visible_new(const Scene *scene, const Indexes *objects, const bool *switchable,
                     Progress *progress) {
    const Visible visible = {scene, layers_new(scene, objects, switchable, progress), RECT_NOWHERE,
                             g_new0(SeenPixels *, 1)};
    return g_memdup2(&visible, sizeof visible);
}

void visible_free(Visible *visible) {
    layers_free(visible->layers);
    g_clear_pointer(visible->pixels, seen_pixels_unref);
    g_free(visible->pixels);
    g_free(visible);
}

void visible_let_scroll(Visible *visible, const bool *scrolls) {
    layers_let_scroll(visible->layers, scrolls);
}

void visible_limit(Visible *visible, Rect area) {
    visible->limit = area;
}

static Subject subject_at(const Visible *visible, size_t index) {
    return (Subject){visible, index, layers_find(visible->layers, index)};
}

static void paint_covers(const void *data, Mask *mask) {
    const Subject *subject = data;
    layers_cover(subject->visible->layers, subject->layer, mask);
}

static CullingPainter *culling_for(const Subject *subject) {
    const Scene *scene = subject->visible->scene;
    size_t index = subject->index;
    const Cover cover = {subject, paint_covers, .fading = 1 - scene_opacity(scene, index)};
    CullingPainter *culler =
        culling_painter_new(scene_transform(scene, index), cover, *subject->visible->pixels);
    if (!rect_is_nowhere(subject->visible->limit))
        culling_add_clip(culler, path_box(subject->visible->limit, 0));
    while ((index = scene_parent(scene, index)) != SCENE_NONE) {
        const Rect box = scene_node(scene, index)->box;
        if (layers_scrolls(subject->visible->layers, index)) {
            culling_add_clip(culler, path_box((Rect){box.x, box.y, box.w, COORDINATE_LIMIT}, 0));
            break;
        }
        if (scene_has_flag(scene, index, CLIPS_CHILDREN))
            culling_add_clip(culler, scene_outline(scene, index));
    }
    return culler;
}

void visible_share_pixels(const Visible *visible, SeenPixels *pixels) {
    g_assert(!*visible->pixels);
    *visible->pixels = seen_pixels_ref(pixels);
    for (size_t layer = 0; layer < layers_count(visible->layers); layer++) {
        const Subject subject = {visible, layers_index(visible->layers, layer), layer};
        if (!object_shows_image(scene_object(visible->scene, subject.index)))
            continue;
        g_autoptr(Picture) own = layers_picture(visible->layers, layer);
        g_autoptr(CullingPainter) culler = culling_for(&subject);
        culling_note(culler, own);
    }
}

/* Most objects are in plain view, and need no culling painter. */
static bool is_in_plain_view(const Subject *subject, const Picture *own, const InkSurvey *ink) {
    const Visible *visible = subject->visible;
    const Rect bounds =
        transform_rect(scene_transform(visible->scene, subject->index), picture_bounds(own));
    return !(ink->kinds & INK_PIXELS) && !ink->has_clip && ink->faintest_text >= FAINTEST_SEEN &&
           (rect_is_nowhere(visible->limit) || rect_encloses(visible->limit, bounds)) &&
           scene_paints_plainly(visible->scene, subject->index, own) &&
           !layers_may_cover(visible->layers, subject->layer,
                             ink->kinds & INK_GLYPHS ? INK_COVERING : INK_BROAD, bounds);
}

static void note_font_size(void *largest, const ShapedText *text) {
    *(double *)largest = MAX(*(double *)largest, shaped_text_largest_size(text));
}

/* Most objects in a pile are buried, and need no culling painter either. The margin keeps a narrow
 * cover from counting over a glyph. */
static bool is_buried(const Subject *subject, const Picture *own) {
    double font_size = 0;
    picture_visit_texts(own, note_font_size, &font_size);
    return layers_surely_hide(
        subject->visible->layers, subject->layer,
        transform_rect(scene_transform(subject->visible->scene, subject->index),
                       rect_grown(picture_bounds(own), font_size / 4)));
}

bool is_drawn_freely(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    const Property *points = object_points_property(object);
    return points && LIST_COUNT(property_get(points, object.data).points) > 2 &&
           !(object_is_connector(object) &&
             (connector_target(scene, index, END_FROM) != SCENE_NONE ||
              connector_target(scene, index, END_TO) != SCENE_NONE));
}

static Picture *picture_of_nothing(void) {
    BoxPainter recorder = recorder_new();
    return recorder_finish(&recorder);
}

static Picture *seen_part(Subject subject, const Picture *own, InkSurvey ink) {
    const Visible *visible = subject.visible;
    const size_t index = subject.index;
    if (is_too_faint(visible->scene, index, &ink))
        return picture_of_nothing();
    if (is_in_plain_view(&subject, own, &ink))
        return picture_ref((Picture *)own);
    if (!(ink.kinds & INK_PIXELS) && is_buried(&subject, own))
        return picture_of_nothing();
    if (ink.kinds & INK_PIXELS && !*visible->pixels) {
        g_autoptr(SeenPixels) pixels = seen_pixels_new(0);
        visible_share_pixels(visible, pixels);
    }
    g_autoptr(CullingPainter) culler = culling_for(&subject);
    if (is_drawn_freely(visible->scene, index))
        culling_trim_paths(culler);
    return culling_replay(culler, own);
}

Picture *visible_part(const Visible *visible, size_t index, const Picture *own) {
    const Subject subject = subject_at(visible, index);
    return subject.layer == SCENE_NONE ? NULL : seen_part(subject, own, picture_survey(own));
}

Path visible_line(const Visible *visible, size_t index, const Path *placed, Stroke stroke) {
    const Subject subject = subject_at(visible, index);
    Path left = {0};
    if (subject.layer == SCENE_NONE)
        return left;
    g_autoptr(CullingPainter) culler = culling_for(&subject);
    Cover cover = culling_cover(culler);
    g_autoptr(CoverMap) map = cover_map_new((Cover){cover.data, cover.paint, .is_for_shape = true});
    return path_trim(placed, &stroke, TRANSFORM_IDENTITY, map, &left) ? left : path_copy(placed);
}

Picture *visible_picture(const Visible *visible, size_t index) {
    const size_t layer = layers_find(visible->layers, index);
    if (layer == SCENE_NONE)
        return NULL;
    g_autoptr(Picture) own = layers_picture(visible->layers, layer);
    return seen_part((Subject){visible, index, layer}, own, layers_ink(visible->layers, layer));
}

static bool is_open_within(const Visible *visible, size_t index, Rect own, bool minds_opacity) {
    const Subject subject = subject_at(visible, index);
    if (subject.layer == SCENE_NONE)
        return false;
    g_autoptr(CullingPainter) culler = culling_for(&subject);
    Cover cover = culling_cover(culler);
    cover.fading *= minds_opacity;
    return area_is_uncovered(own, scene_transform(visible->scene, index), cover);
}

bool visible_within(const Visible *visible, size_t index, Rect own) {
    return is_open_within(visible, index, own, true);
}

bool visible_is_reachable(const Visible *visible, size_t index, Rect own) {
    return is_open_within(visible, index, own, false);
}

bool visible_is_clear(const Visible *visible, size_t index, Rect own) {
    const Subject subject = subject_at(visible, index);
    if (subject.layer == SCENE_NONE || !(own.w > 0 && own.h > 0))
        return false;
    g_autoptr(CullingPainter) culler = culling_for(&subject);
    g_auto(Mask) mask =
        cover_mask_over(culling_cover(culler), own, scene_transform(visible->scene, index));
    return mask_count(&mask, (Rect){0, 0, mask.width, mask.height}) == 0;
}

void visible_mask(const Visible *visible, size_t index, Mask *mask) {
    const Subject subject = subject_at(visible, index);
    mask->is_all_covered = subject.layer == SCENE_NONE;
    if (mask->is_all_covered)
        return;
    g_autoptr(CullingPainter) culler = culling_for(&subject);
    const Cover cover = culling_cover(culler);
    mask->fading = cover.fading;
    cover.paint(cover.data, mask);
    mask_flush(mask);
}

static bool is_faint(const Scene *scene, size_t index, const Picture *own) {
    const InkSurvey ink = picture_survey(own);
    return is_too_faint(scene, index, &ink);
}

Rect visible_bounds(Scene *scene, const Indexes *objects) {
    return scene_ink_bounds_without(scene, objects, is_faint);
}

void visible_paint(const Visible *visible, DynPainter painter, Progress *progress) {
    const size_t count = layers_count(visible->layers);
    for (size_t layer = 0; layer < count && progress_step(progress, layer, count); layer++) {
        const size_t index = layers_index(visible->layers, layer);
        g_autoptr(Picture) picture = visible_picture(visible, index);
        if (!rect_is_nowhere(picture_bounds(picture)))
            scene_paint_object(visible->scene, index, picture, painter);
    }
}
