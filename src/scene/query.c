#include "scene/query.h"

#include "object/label.h"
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
    if (!scene_has_flag(scene, index, WRAPS_CHILDREN))
        return own_box(scene, index);
    Rect box = RECT_NOWHERE;
    const size_t end = scene_subtree_end(scene, index);
    for (size_t i = index + 1; i < end;) {
        const bool is_group = scene_has_flag(scene, i, WRAPS_CHILDREN);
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
    return scene_has_flag(scene, index, WRAPS_CHILDREN) ? scene_box(scene, index)
                                                        : own_footprint(scene, index);
}

Rect scene_including_footprint(Scene *scene, size_t index, Rect bounds) {
    const Node *node = scene_node(scene, index);
    /* An extent holds the measured box, unless a frame clips it or it is turned. */
    if (draw_takes_own_size(scene_object(scene, index)) && !node->parent && node->angle == 0) {
        scene_settle(scene);
        const Rect extent = scene_extent(scene, index);
        if (!rect_is_nowhere(extent) && rect_encloses(bounds, rect_union(extent, node->box)))
            return bounds;
    }
    return rect_union(bounds, scene_footprint(scene, index));
}

Path scene_outline(const Scene *scene, size_t index) {
    const Rect box = scene_box(scene, index);
    if (scene_has_flag(scene, index, WRAPS_CHILDREN))
        return path_box(box, 0);
    DrawContext context = scene_context(scene, index);
    context.size = rect_size(box);
    g_auto(Path) own = draw_outline(scene_object(scene, index), &context);
    return path_transformed(&own, scene_transform(scene, index));
}

Rect scene_caption_box(const Scene *scene, size_t index) {
    const DynLabel label = label_of(scene_object(scene, index));
    if (!label.vtable)
        return RECT_NOWHERE;
    const DrawContext context = scene_context(scene, index);
    const LabelLayout layout = label_layout(label, &context);
    if (!layout.is_caption || !*layout.text)
        return RECT_NOWHERE;
    const Rect text = rect_grown(label_rect(&layout, &context), 2);
    return transform_rect(scene_transform(scene, index),
                          rect_including(text, (Point){text.x, scene_box(scene, index).h}));
}

Path scene_outline_with_caption(const Scene *scene, size_t index) {
    const Rect caption = scene_caption_box(scene, index);
    if (rect_is_nowhere(caption))
        return scene_outline(scene, index);
    g_auto(Path) outline = scene_outline(scene, index);
    const Path box = path_box(caption, 0);
    Path both = {0};
    path_append(&both, &outline, TRANSFORM_IDENTITY);
    path_append(&both, &box, TRANSFORM_IDENTITY);
    return both;
}

void scene_list_groups_above(const Scene *scene, size_t index, Indexes *groups) {
    while ((index = scene_parent(scene, index)) != SCENE_NONE)
        if (scene_has_flag(scene, index, WRAPS_CHILDREN))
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
        if (scene_has_flag(scene, index, CLIPS_CHILDREN))
            area = rect_intersection(area, own_footprint(scene, index));
    return area;
}

/* Without branches, which a crowded drawing makes unpredictable. */
static bool meets(Extent e, Rect area) {
    return (e.bottom >= area.y) & (e.top <= area.y + area.h) & (e.right >= area.x) &
           (e.left <= area.x + area.w);
}

/* Stops soon after it has found more than `enough`. */
static Indexes *search(Scene *scene, Rect area, size_t enough) {
    scene_settle(scene);
    const Extent *extents = (const Extent *)scene->extents->data;
    const Extent *runs = (const Extent *)scene->runs->data;
    Indexes *found = indexes_new();
    size_t first = 0, end = 0;
    scene_shown_range(scene, &first, &end);
    for (size_t run = first / RUN_LENGTH; run * RUN_LENGTH < end && found->len <= enough; run++) {
        if (!meets(runs[run], area))
            continue;
        size_t in_run[RUN_LENGTH];
        guint count = 0;
        for (size_t i = MAX(first, run * RUN_LENGTH); i < MIN(end, (run + 1) * RUN_LENGTH); i++) {
            in_run[count] = i;
            count += meets(extents[i], area);
        }
        g_array_append_vals(found, in_run, count);
    }
    return found;
}

Indexes *scene_query(Scene *scene, Rect area) {
    return search(scene, area, SIZE_MAX);
}

bool scene_has_more_than(Scene *scene, Rect area, size_t count) {
    g_autoptr(Indexes) found = search(scene, area, count);
    return found->len > count;
}

Indexes *scene_query_frames(Scene *scene, Rect area) {
    scene_settle(scene);
    Indexes *found = indexes_new();
    size_t first = 0, end = 0;
    scene_shown_range(scene, &first, &end);
    GHashTableIter each;
    g_hash_table_iter_init(&each, scene->frames);
    for (void *id = NULL; g_hash_table_iter_next(&each, &id, NULL);) {
        const size_t index = scene_find(scene, GPOINTER_TO_UINT(id));
        if (index >= first && index < end &&
            meets(g_array_index(scene->extents, Extent, index), area))
            g_array_append_val(found, index);
    }
    indexes_sort(found);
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
        if (scene_has_flag(scene, index, CLIPS_CHILDREN) &&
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

bool scene_paints_nothing(const Scene *scene, size_t index) {
    const DrawContext context = scene_context(scene, index);
    return rect_is_nowhere(draw_bounds(scene_object(scene, index), &context));
}

static Rect including_ink(const Scene *scene, size_t index, InkTest *is_left_out, Rect bounds) {
    const Rect extent = scene_extent(scene, index);
    if (rect_is_nowhere(extent) || rect_encloses(bounds, extent))
        return bounds;
    g_autoptr(Picture) picture = scene_record(scene, index);
    if (is_left_out && is_left_out(scene, index, picture))
        return bounds;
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
    return scene_ink_bounds_without(scene, objects, NULL);
}

Rect scene_ink_bounds_without(Scene *scene, const Indexes *objects, InkTest *is_left_out) {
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
        bounds = including_ink(scene, outermost[side], is_left_out, bounds);
    for (guint i = 0; i < objects->len; i++)
        bounds = including_ink(scene, INDEX_AT(objects, i), is_left_out, bounds);
    return bounds;
}
