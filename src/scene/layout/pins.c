/* Outside a stack, a child can keep to an edge of its container, or to both. Its place is worked
 * out from where the open transaction found it, so that it cannot drift. */
#include "scene/children.h"
#include "scene/components/inherit.h"
#include "scene/layout/sizing.h"
#include "scene/query.h"
#include "scene/resolve/steps.h"

static bool is_pinned(const Node *node, Axis axis) {
    return node->pins[axis] != PIN_START || node->size_rules[axis] == SIZE_FILL;
}

static void pin(const Node *node, Axis axis, double growth, double *at, double *size) {
    if (node->size_rules[axis] == SIZE_FILL)
        *size = *size > 0 ? MAX(*size + growth, 1) : 0;
    else
        *at += growth * node->pins[axis] / PIN_END;
}

Rect pinned_box(const Node *node, Rect box, Size from, Size to) {
    pin(node, AXIS_X, to.w - from.w, &box.x, &box.w);
    pin(node, AXIS_Y, to.h - from.h, &box.y, &box.h);
    return box;
}

static Rect relative_to(Rect box, Rect container) {
    return rect_moved(box, point_scale(rect_origin(container), -1));
}

static void follow_pin(Scene *scene, size_t container, size_t index) {
    const Node *node = scene_node(scene, index);
    /* A group has no box, so it goes by its first member's. */
    size_t member = index;
    while (scene_has_flag(scene, member, WRAPS_CHILDREN) &&
           member + 1 < scene_subtree_end(scene, index))
        member++;
    const Rect from = scene_node_before(scene, container)->box,
               to = scene_node(scene, container)->box;
    const Rect now = relative_to(scene_node(scene, member)->box, to);
    const Rect box = pinned_box(node, relative_to(scene_node_before(scene, member)->box, from),
                                rect_size(from), rect_size(to));
    const Rect across = is_pinned(node, AXIS_X) ? box : now,
               down = is_pinned(node, AXIS_Y) ? box : now;
    place_child(scene, container, index, now,
                (Rect){across.x, down.y, node->size_x == SIZE_FILL ? box.w : now.w,
                       node->size_y == SIZE_FILL ? box.h : now.h});
}

void follow_pins(Scene *scene, size_t index) {
    const Node *before = scene_node_before(scene, index), *now = scene_node(scene, index);
    void *key = GUINT_TO_POINTER(now->id);
    if ((before->w == now->w && before->h == now->h &&
         !g_hash_table_contains(scene->pinned, key)) ||
        (before->w == 0 && before->h == 0) || now->angle != 0)
        return;
    g_hash_table_add(scene->pinned, key);
    const size_t end = scene_subtree_end(scene, index);
    for (size_t i = index + 1; i < end; i = scene_subtree_end(scene, i))
        if ((is_pinned(scene_node(scene, i), AXIS_X) || is_pinned(scene_node(scene, i), AXIS_Y)) &&
            !scene_is_stacked(scene, i) && !copy_takes_place(scene, i))
            follow_pin(scene, index, i);
}
