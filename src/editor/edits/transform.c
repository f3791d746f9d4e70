#include "editor/edits/transform.h"

#include "editor/selection.h"
#include "scene/affine.h"
#include "scene/layout/sizing.h"
#include "scene/query.h"

void transform_move(Scene *scene, const Indexes *objects, Point by) {
    for (guint i = 0; i < objects->len; i++)
        scene_move_object(scene, INDEX_AT(objects, i), by);
}

bool is_free_text(const Scene *scene, size_t index) {
    return object_type(scene_object(scene, index))->is_free_text;
}

static Point scale_between(Rect from, Rect to) {
    return (Point){from.w > 0 ? to.w / from.w : 1, from.h > 0 ? to.h / from.h : 1};
}

/* Each side grows as much as the direction that it is turned to does. */
static Rect stretched_box(Rect box, double angle, Rect from, Rect to) {
    const Point scale = scale_between(from, to);
    const double c = cos(radians(angle)), s = sin(radians(angle));
    return rect_around(
        rect_at(to, rect_fraction(from, rect_center(box))),
        (Size){box.w * hypot(scale.x * c, scale.y * s), box.h * hypot(scale.x * s, scale.y * c)});
}

/* Text rewraps or, if `scales_text`, grows. Its height is its own, so `box` gives its middle. */
static void stretch_text(Scene *scene, size_t index, Rect box, bool scales_text, bool is_alone) {
    const Rect old = scene_box(scene, index);
    const bool is_unwrapped = scene_node(scene, index)->w == 0;
    if (scales_text && old.h > 0) {
        const DynDraw object = scene_edit_object(scene, index);
        for (const Property *p = object_type(object)->properties; p->name; p++)
            if (p->is_length)
                property_set(
                    p, object.data,
                    (Value){round(10 * property_get(p, object.data).number * box.h / old.h) / 10});
    }
    const bool keeps_lines = scales_text || fabs(box.w - old.w) < 1e-6;
    Rect placed = {box.x, box.y, keeps_lines && is_unwrapped ? 0 : ceil(box.w - 1e-6), 0};
    scene_set_box(scene, index, placed);
    if (!is_alone) /* alone, it keeps to the corner that is not being dragged */
        scene_move_object(scene, index,
                          point_sub(rect_center(box), rect_center(scene_box(scene, index))));
}

/* A size that the user gives an object holds, in place of what its content or its stack gave it. */
static void fix_size(Scene *scene, size_t index, Rect old, Rect box) {
    const bool is_new[] = {fabs(box.w - old.w) > 1e-6, fabs(box.h - old.h) > 1e-6};
    for (Axis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const int rule = scene_node(scene, index)->size_rules[axis];
        if (is_new[axis] &&
            (rule == SIZE_HUG || (rule == SIZE_FILL && scene_is_stacked(scene, index))))
            scene_edit_node(scene, index)->size_rules[axis] = SIZE_FIXED;
    }
}

static void stretch(Scene *scene, const Indexes *objects, Rect from, Rect to, bool scales_text) {
    const Point scale = scale_between(from, to);
    const Transform by = {scale.x,
                          0,
                          0,
                          scale.y,
                          rect_center(to).x - scale.x * rect_center(from).x,
                          rect_center(to).y - scale.y * rect_center(from).y};
    for (guint i = 0; i < objects->len; i++) {
        const size_t index = INDEX_AT(objects, i);
        if (scene_has_flag(scene, index, WRAPS_CHILDREN))
            continue;
        const Rect old = scene_box(scene, index);
        const double angle = scene_node(scene, index)->angle;
        const bool is_alone = objects->len == 1 && rect_equal(old, from);
        const Rect box = is_alone ? to : stretched_box(old, angle, from, to);
        if (is_alone)
            fix_size(scene, index, old, box);
        if (is_free_text(scene, index))
            stretch_text(scene, index, box, scales_text, is_alone);
        else if (!is_alone && angle != 0 && object_points_property(scene_object(scene, index)))
            scene_map_object(scene, index, by, LENGTHS_STAY); /* a line can be sheared */
        else
            scene_set_box(scene, index, box);
    }
}

void transform_stretch(Scene *scene, const Indexes *objects, Rect from, Rect to) {
    stretch(scene, objects, from, to, false);
}

void transform_magnify(Scene *scene, const Indexes *objects, Rect from, Rect to) {
    stretch(scene, objects, from, to, true);
}

static void map_each(Scene *scene, const Indexes *objects, Transform by) {
    for (guint i = 0; i < objects->len; i++)
        scene_map_object(scene, INDEX_AT(objects, i), by, LENGTHS_STAY);
}

void transform_rotate(Scene *scene, const Indexes *objects, Point center, double degrees) {
    map_each(scene, objects, transform_rotation(degrees, center));
}

void transform_flip(Scene *scene, const Indexes *objects, Point center, bool left_to_right) {
    map_each(scene, objects,
             left_to_right ? (Transform){-1, 0, 0, 1, 2 * center.x, 0}
                           : (Transform){1, 0, 0, -1, 0, 2 * center.y});
}

Indexes *selection_resized(const Editor *editor) {
    const size_t only = selection_only(editor);
    const bool is_frame =
        only != SCENE_NONE && object_is_boxed_container(scene_object(editor->scene, only));
    return is_frame ? selection_roots(editor) : selection_subtrees(editor);
}
