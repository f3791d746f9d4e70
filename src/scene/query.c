#include "scene/query.h"

#include "scene/storage.h"

static Rect own_box(const Scene *scene, size_t index) {
    const Node *node = scene_node(scene, index);
    const DrawContext context = scene_context(scene, index);
    const Size size = draw_measure(scene_object(scene, index), &context);
    return (Rect){node->x, node->y, size.w, size.h};
}

static Rect own_footprint(const Scene *scene, size_t index) {
    return transform_rect(scene_transform(scene, index),
                          rect_of_size(rect_size(own_box(scene, index))));
}

Rect scene_box(const Scene *scene, size_t index) {
    if (scene_containment(scene, index) != CONTAINS_MEMBERS)
        return own_box(scene, index);
    Rect box = RECT_NOWHERE;
    const size_t end = scene_subtree_end(scene, index);
    for (size_t i = index + 1; i < end;) {
        const bool is_group = scene_containment(scene, i) == CONTAINS_MEMBERS;
        if (!is_group)
            box = rect_union(box, own_footprint(scene, i));
        i = is_group ? i + 1 : scene_subtree_end(scene, i);
    }
    return rect_is_nowhere(box) ? own_box(scene, index) : box;
}

Transform scene_transform(const Scene *scene, size_t index) {
    const Node *node = scene_node(scene, index);
    const Transform place = transform_scaling(1, rect_origin(node->box));
    /* Text that is not turned need not be measured. */
    if (node->angle == 0)
        return place;
    return transform_then(place,
                          transform_rotation(node->angle, rect_center(own_box(scene, index))));
}

Rect scene_footprint(const Scene *scene, size_t index) {
    return scene_containment(scene, index) == CONTAINS_MEMBERS ? scene_box(scene, index)
                                                               : own_footprint(scene, index);
}

Rect scene_including_footprint(Scene *scene, size_t index, Rect bounds) {
    const Node *node = scene_node(scene, index);
    /* An extent holds the measured box, unless a frame clips it or it is turned. */
    if (scene_object(scene, index).vtable->measure && !node->parent && node->angle == 0) {
        scene_settle(scene);
        const Rect extent = scene_extent(scene, index);
        if (!rect_is_nowhere(extent) && rect_encloses(bounds, rect_union(extent, node->box)))
            return bounds;
    }
    return rect_union(bounds, scene_footprint(scene, index));
}

Path scene_outline(const Scene *scene, size_t index) {
    const Rect box = scene_box(scene, index);
    if (scene_containment(scene, index) == CONTAINS_MEMBERS)
        return path_box(box, 0);
    DrawContext context = scene_context(scene, index);
    context.size = rect_size(box);
    g_auto(Path) own = draw_outline(scene_object(scene, index), &context);
    return path_transformed(&own, scene_transform(scene, index));
}

void scene_list_groups_above(const Scene *scene, size_t index, Indexes *groups) {
    while ((index = scene_parent(scene, index)) != SCENE_NONE)
        if (scene_containment(scene, index) == CONTAINS_MEMBERS)
            g_array_append_val(groups, index);
}

bool scene_is_shown(const Scene *scene, size_t index) {
    for (; index != SCENE_NONE; index = scene_parent(scene, index))
        if (scene_node(scene, index)->hidden)
            return false;
    return true;
}

Rect scene_shown_part(const Scene *scene, size_t index, Rect own) {
    return scene_is_shown(scene, index) ? scene_clipped_part(scene, index, own) : RECT_NOWHERE;
}

Rect scene_clipped_part(const Scene *scene, size_t index, Rect own) {
    Rect area = transform_rect(scene_transform(scene, index), own);
    while ((index = scene_parent(scene, index)) != SCENE_NONE)
        if (scene_containment(scene, index) == CONTAINS_SCREEN)
            area = rect_intersection(area, own_footprint(scene, index));
    return area;
}

Indexes *scene_query(Scene *scene, Rect area) {
    enum { BATCH = 64 };
    scene_settle(scene);
    const Extent *extents = (const Extent *)scene->extents->data;
    const double right = area.x + area.w, bottom = area.y + area.h;
    Indexes *found = indexes_new();
    size_t first = 0, end = 0;
    scene_shown_range(scene, &first, &end);
    g_array_set_size(found, (guint)MIN(end - first, BATCH));
    guint count = 0;
    for (size_t i = first; i < end; i++) {
        if (count == found->len)
            g_array_set_size(found, 2 * count);
        /* Without branches, which a crowded drawing makes unpredictable. */
        INDEX_AT(found, count) = i;
        count += (extents[i].bottom >= area.y) & (extents[i].top <= bottom) &
                 (extents[i].right >= area.x) & (extents[i].left <= right);
    }
    g_array_set_size(found, count);
    return found;
}

static Point to_own(const Scene *scene, size_t index, Point point) {
    return transform_point(transform_inverse(scene_transform(scene, index)), point);
}

bool scene_box_contains(const Scene *scene, size_t index, Point point) {
    return rect_contains(rect_of_size(rect_size(own_box(scene, index))),
                         to_own(scene, index, point));
}

bool scene_is_clipped_at(const Scene *scene, size_t index, Point point) {
    while ((index = scene_parent(scene, index)) != SCENE_NONE)
        if (scene_containment(scene, index) == CONTAINS_SCREEN &&
            !scene_box_contains(scene, index, point))
            return true;
    return false;
}

bool scene_hits(const Scene *scene, size_t index, Point point, double reach) {
    const DrawContext context = scene_context(scene, index);
    return !scene_is_clipped_at(scene, index, point) &&
           draw_hit(scene_object(scene, index), &context, to_own(scene, index, point), reach);
}

size_t scene_pick(Scene *scene, Point point, double reach) {
    g_autoptr(Indexes) near = scene_query(scene, rect_around(point, (Size){2 * reach, 2 * reach}));
    for (guint i = near->len; i-- > 0;)
        if (scene_hits(scene, INDEX_AT(near, i), point, reach))
            return INDEX_AT(near, i);
    return SCENE_NONE;
}

Picture *scene_record(const Scene *scene, size_t index) {
    const DrawContext context = scene_context(scene, index);
    return draw_record(scene_object(scene, index), &context);
}

static Rect including_ink(const Scene *scene, size_t index, Rect bounds) {
    const Rect extent = scene_extent(scene, index);
    if (rect_is_nowhere(extent) || rect_encloses(bounds, extent))
        return bounds;
    g_autoptr(Picture) picture = scene_record(scene, index);
    return rect_union(bounds, scene_shown_part(scene, index, picture_bounds(picture)));
}

Rect scene_content_bounds(Scene *scene) {
    size_t first = 0, end = 0;
    scene_shown_range(scene, &first, &end);
    g_autoptr(Indexes) shown = indexes_new();
    indexes_add_range(shown, first, end);
    return scene_ink_bounds(scene, shown);
}

Rect scene_ink_bounds(Scene *scene, const Indexes *objects) {
    scene_settle(scene);
    if (objects->len == 0)
        return RECT_NOWHERE;
    const size_t first = INDEX_AT(objects, 0);
    /* Extents are loose. Starting with the outermost leaves few others that must be drawn. */
    size_t outermost[4] = {first, first, first, first};
    double furthest[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (guint at = 0; at < objects->len; at++) {
        const size_t i = INDEX_AT(objects, at);
        const Extent e = g_array_index(scene->extents, Extent, i);
        const double reach[4] = {-e.left, -e.top, e.right, e.bottom};
        for (size_t side = 0; side < 4 && e.left <= e.right; side++)
            if (reach[side] > furthest[side]) {
                furthest[side] = reach[side];
                outermost[side] = i;
            }
    }
    Rect bounds = RECT_NOWHERE;
    for (size_t side = 0; side < 4; side++)
        bounds = including_ink(scene, outermost[side], bounds);
    for (guint i = 0; i < objects->len; i++)
        bounds = including_ink(scene, INDEX_AT(objects, i), bounds);
    return bounds;
}
