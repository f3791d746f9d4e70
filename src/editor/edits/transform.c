#include "editor/edits/transform.h"

#include "editor/selection.h"
#include "object/label.h"
#include "scene/connectors/connectors.h"
#include "scene/mirror.h"
#include "scene/query.h"

static bool has_box(const Scene *scene, size_t index) {
    return !scene_has_flag(scene, index, WRAPS_CHILDREN);
}

static void set_box(Scene *scene, size_t index, Rect box) {
    const double limit = COORDINATE_LIMIT;
    const Point at = {clamp(box.x, -limit, limit), clamp(box.y, -limit, limit)};
    if (has_box(scene, index))
        scene_edit_node(scene, index)->box =
            (Rect){at.x, at.y, MIN(box.w, limit - at.x), MIN(box.h, limit - at.y)};
}

void transform_move_one(Scene *scene, size_t index, Point by) {
    set_box(scene, index, rect_moved(scene_node(scene, index)->box, by));
}

void transform_move(Scene *scene, const Indexes *objects, Point by) {
    for (guint i = 0; i < objects->len; i++)
        transform_move_one(scene, INDEX_AT(objects, i), by);
}

bool is_free_text(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    return object.vtable->measure && label_of(object).vtable;
}

/* Each side grows as much as the direction that it is turned to does. */
static Rect stretched_box(Rect box, double angle, Rect from, Rect to) {
    const Point scale = {from.w > 0 ? to.w / from.w : 1, from.h > 0 ? to.h / from.h : 1};
    const double c = cos(radians(angle)), s = sin(radians(angle));
    return rect_around(
        rect_at(to, rect_fraction(from, rect_center(box))),
        (Size){box.w * hypot(scale.x * c, scale.y * s), box.h * hypot(scale.x * s, scale.y * c)});
}

static void stretch(Scene *scene, const Indexes *objects, Rect from, Rect to, bool scales_text) {
    for (guint i = 0; i < objects->len; i++) {
        const size_t index = INDEX_AT(objects, i);
        if (!has_box(scene, index))
            continue;
        const Node *node = scene_node(scene, index);
        const Rect old = scene_box(scene, index);
        Rect box = objects->len == 1 && rect_equal(old, from)
                       ? to
                       : stretched_box(old, node->angle, from, to);
        if (is_free_text(scene, index)) {
            const bool keeps_lines = scales_text || fabs(box.w - old.w) < 1e-6;
            if (scales_text && old.h > 0 &&
                object_property(scene_object(scene, index), "font_size")) {
                const double size = object_get(scene_object(scene, index), "font_size").number;
                object_set(scene_edit_object(scene, index), "font_size",
                           (Value){.number = round(10 * size * box.h / old.h) / 10});
            }
            box.w = keeps_lines && node->w == 0 ? 0 : ceil(box.w - 1e-6);
            box.h = 0;
        }
        set_box(scene, index, box);
    }
}

void transform_stretch(Scene *scene, const Indexes *objects, Rect from, Rect to) {
    stretch(scene, objects, from, to, false);
}

void transform_magnify(Scene *scene, const Indexes *objects, Rect from, Rect to) {
    stretch(scene, objects, from, to, true);
}

static void carry_center(Scene *scene, size_t index, Transform by) {
    const Point center = rect_center(scene_box(scene, index));
    transform_move_one(scene, index, point_sub(transform_point(by, center), center));
}

void transform_rotate(Scene *scene, const Indexes *objects, Point center, double degrees) {
    for (guint i = 0; i < objects->len; i++) {
        const size_t index = INDEX_AT(objects, i);
        if (!has_box(scene, index))
            continue;
        carry_center(scene, index, transform_rotation(degrees, center));
        Node *node = scene_edit_node(scene, index);
        node->angle = fmod(fmod(node->angle + degrees, 360) + 360, 360);
    }
}

void transform_flip(Scene *scene, const Indexes *objects, Point center, bool left_to_right) {
    const Transform mirror = left_to_right ? (Transform){-1, 0, 0, 1, 2 * center.x, 0}
                                           : (Transform){1, 0, 0, -1, 0, 2 * center.y};
    for (guint i = 0; i < objects->len; i++)
        if (has_box(scene, INDEX_AT(objects, i))) {
            carry_center(scene, INDEX_AT(objects, i), mirror);
            scene_mirror(scene, INDEX_AT(objects, i), left_to_right);
        }
}

void transform_settle(Scene *scene, const Indexes *connectors, const Indexes *objects) {
    connectors_follow(scene, connectors, objects);
    for (guint i = 0; i < connectors->len; i++)
        if (indexes_contain(objects, INDEX_AT(connectors, i)))
            connector_route(scene, INDEX_AT(connectors, i));
}

Indexes *selection_resized(const Editor *editor) {
    const size_t only = selection_only(editor);
    const bool is_frame =
        only != SCENE_NONE && object_is_boxed_container(scene_object(editor->scene, only));
    return is_frame ? selection_roots(editor) : selection_subtrees(editor);
}
