/* A copy's box: its origin's, carried into the instance and pinned to that one's edges. Whatever a
 * stack or a label decides is left to them. */
#include "scene/affine.h"
#include "scene/components/parts.h"
#include "scene/layout/sizing.h"
#include "scene/query.h"
#include "scene/resolve.h"
#include "scene/resolve/steps.h"

size_t anchor_of(const Scene *scene, size_t index) {
    const size_t container = scene_boxed_parent(scene, index);
    size_t first = index;
    while (scene_parent(scene, first) != container)
        first = scene_parent(scene, first);
    if (!scene_is_stacked(scene, first))
        return container;
    while (first < index && scene_has_flag(scene, first, WRAPS_CHILDREN))
        first++;
    return first == index ? SCENE_NONE : first;
}

static bool is_own(const Node *node, size_t property) {
    const char *name = node_properties[property].name;
    return texts_contain(node->overrides, name) || pairs_get(node->bind, name);
}

bool copy_takes_place(const Scene *scene, size_t index) {
    const Node *node = scene_node(scene, index);
    return node->origin && !(scene->holds & HOLD_INSTANCES) && !is_own(node, NODE_X);
}

/* A group's members go by its pins, but only move. */
static Rect pinned_within(const Scene *scene, size_t index, size_t anchor, Rect box, Size from,
                          Size to) {
    size_t top = index;
    while (scene_parent(scene, top) != anchor && scene_parent(scene, top) != SCENE_NONE)
        top = scene_parent(scene, top);
    if (scene_parent(scene, top) != anchor)
        return box;
    const Rect pinned = pinned_box(scene_node(scene, top), box, from, to);
    return top == index ? pinned : (Rect){pinned.x, pinned.y, box.w, box.h};
}

static bool takes_size(const Scene *scene, size_t index, Axis axis) {
    return !is_own(scene_node(scene, index), NODE_W + axis) && !scene_hugs(scene, index, axis) &&
           !scene_is_stretched(scene, index, axis);
}

/* The box and the angle that the origin's come to, beside the copy's anchor. */
static Rect carried_box(const Scene *scene, size_t index, size_t origin, size_t anchor,
                        double *angle) {
    const size_t from =
        anchor_of(scene, origin) != SCENE_NONE && scene_boxed_parent(scene, index) != anchor
            ? anchor_of(scene, origin)
            : scene_boxed_parent(scene, origin);
    const Node *source = scene_node(scene, origin);
    if (from == SCENE_NONE)
        return source->box;
    const Node *old = scene_node(scene, from), *new = scene_node(scene, anchor);
    const Size from_size = rect_size(old->box), to_size = rect_size(new->box);
    *angle = fmod(source->angle + new->angle - old->angle, 360);
    if (old->angle == 0 && new->angle == 0)
        return rect_moved(
            pinned_within(scene, index, anchor,
                          rect_moved(source->box, point_scale(rect_origin(old->box), -1)),
                          from_size, to_size),
            rect_origin(new->box));
    const Rect seen = scene_box(scene, origin);
    const Point center =
        transform_point(transform_inverse(scene_transform(scene, from)), rect_center(seen));
    const Rect own = pinned_within(scene, index, anchor, rect_around(center, rect_size(seen)),
                                   from_size, to_size);
    const Rect placed = rect_around(
        transform_point(scene_transform(scene, anchor), rect_center(own)), rect_size(own));
    return (Rect){placed.x, placed.y, source->w > 0 ? own.w : 0, source->h > 0 ? own.h : 0};
}

void inherit_geometry(Scene *scene, size_t index, Sources sources) {
    const Node *node = scene_node(scene, index);
    if (sources.rest == SCENE_NONE || scene_has_flag(scene, index, WRAPS_CHILDREN))
        return;
    const size_t anchor = sources.placing == SCENE_NONE ? SCENE_NONE : anchor_of(scene, index);
    const Rect source = scene_node(scene, sources.rest)->box;
    Rect box = source;
    double angle =
        sources.placing == SCENE_NONE ? node->angle : scene_node(scene, sources.placing)->angle;
    if (anchor != SCENE_NONE)
        box = carried_box(scene, index, sources.placing, anchor, &angle);
    const bool is_swapped = sources.rest != sources.placing;
    const Rect place = anchor != SCENE_NONE && !is_own(node, NODE_X) ? box : node->box;
    const Rect wanted = {place.x, place.y,
                         !takes_size(scene, index, AXIS_X)         ? node->w
                         : is_swapped && node->size_x != SIZE_FILL ? source.w
                                                                   : box.w,
                         !takes_size(scene, index, AXIS_Y)         ? node->h
                         : is_swapped && node->size_y != SIZE_FILL ? source.h
                                                                   : box.h};
    if (!is_own(node, NODE_ANGLE) && lengths_differ(angle, node->angle))
        scene_edit_node(scene, index)->angle = angle;
    const Rect old = node->box;
    if (!lengths_differ(old.x, wanted.x) && !lengths_differ(old.y, wanted.y) &&
        !lengths_differ(old.w, wanted.w) && !lengths_differ(old.h, wanted.h))
        return;
    scene_set_box(scene, index, wanted);
    const Point by = point_sub(rect_origin(wanted), rect_origin(old));
    for (size_t i = index + 1, end = scene_subtree_end(scene, index);
         i < end && (by.x != 0 || by.y != 0); i++)
        scene_move_object(scene, i, by);
    measure_object(scene,
                   index); /* at once, so that no stack sees it too small for its own label */
}
