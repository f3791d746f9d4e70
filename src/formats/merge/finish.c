/* What a merge can only do once its result is a scene. */
#include "catalog/builtins.h"
#include "formats/diff/callouts.h"
#include "formats/merge/state.h"
#include "scene/children.h"
#include "scene/connectors/connectors.h"
#include "scene/query.h"
#include "scene/resolve.h"

#include <string.h>

static const double MARGIN = 8;

static bool has_children(const Scene *scene, Id id) {
    const size_t index = scene_find(scene, id);
    return index != SCENE_NONE && index + 1 < scene_count(scene) &&
           scene_parent(scene, index + 1) == index;
}

/* Each side may have deleted a different part of one. */
static void drop_emptied_groups(const Merge *merge, Scene *scene) {
    for (bool found = true; found;) {
        g_autoptr(Indexes) emptied = indexes_new();
        for (size_t i = 0; i < scene_count(scene); i++) {
            const Id id = scene_node(scene, i)->id;
            if (scene_has_flag(scene, i, WRAPS_CHILDREN) && !has_children(scene, id) &&
                has_children(merge->sides[OURS]->drawing->scene, id) &&
                has_children(merge->sides[THEIRS]->drawing->scene, id) &&
                !merge_find(merge, id)->conflict)
                g_array_append_val(emptied, i);
        }
        found = emptied->len > 0;
        if (found)
            scene_remove(scene, emptied);
    }
}

static Id if_present(Id id, void *scene) {
    return scene_find(scene, id) == SCENE_NONE ? 0 : id;
}

static bool has_same_place(const Scene *a, const Scene *b, Id id) {
    const size_t in_a = scene_find(a, id), in_b = scene_find(b, id);
    return in_a != SCENE_NONE && in_b != SCENE_NONE &&
           object_type(scene_object(a, in_a)) == object_type(scene_object(b, in_b)) &&
           scene_node(a, in_a)->angle == scene_node(b, in_b)->angle &&
           rect_equal(scene_box(a, in_a), scene_box(b, in_b));
}

/* Then its points are as that side saved them, and are left alone. */
static bool lies_as_in(const Scene *scene, const Scene *side, size_t index) {
    const Id id = scene_node(scene, index)->id;
    if (!has_same_place(scene, side, id))
        return false;
    const DynDraw own = scene_object(scene, index),
                  other = scene_object(side, scene_find(side, id));
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        const Id target = object_end_target(own, end);
        if (target &&
            (target != object_end_target(other, end) || !has_same_place(scene, side, target)))
            return false;
    }
    const Property *via = object_via_property(own);
    return property_equal(object_points_property(own), own.data, other.data) &&
           (!via || property_equal(via, own.data, other.data));
}

/* Whether the container and all that it holds are just as on that side. */
static bool holds_as_in(const Scene *scene, const Scene *side, size_t index) {
    const size_t first = scene_find(side, scene_node(scene, index)->id),
                 count = scene_subtree_end(scene, index) - index;
    if (first == SCENE_NONE || scene_subtree_end(side, first) - first != count)
        return false;
    for (size_t i = 0; i < count; i++)
        if (!node_equal(scene_node(scene, index + i), scene_node(side, first + i)) ||
            !object_equal(scene_object(scene, index + i), scene_object(side, first + i)))
            return false;
    return true;
}

/* Whether what is derived of the object may have to be worked out afresh. */
static bool is_like_neither_side(const Merge *merge, const Scene *scene, size_t index) {
    if (object_is_connector(scene_object(scene, index)))
        return !lies_as_in(scene, merge_scene(merge, OURS), index) &&
               !lies_as_in(scene, merge_scene(merge, THEIRS), index);
    const Merged *merged = merge_find(merge, scene_node(scene, index)->id);
    if (scene_orders_children(scene, index) || scene_is_zone(scene, index))
        return !holds_as_in(scene, merge_scene(merge, OURS), index) &&
               !holds_as_in(scene, merge_scene(merge, THEIRS), index);
    return merged && merged->is_edited[OURS] && merged->is_edited[THEIRS] && !merged->conflict;
}

/* A copy may have gone with its origin; the mark is then on what held it. */
static Rect area_of(const Merge *merge, const Scene *scene, const Merged *merged) {
    while (merged && scene_find(scene, merged->id) == SCENE_NONE)
        merged = merge_find(merge, merged->parent);
    if (!merged)
        return RECT_NOWHERE;
    const Rect own = scene_footprint(scene, scene_find(scene, merged->id));
    const size_t rival = scene_find(scene, merged->rival_id);
    return rival == SCENE_NONE || scene_has_flag(scene, rival, WRAPS_CHILDREN)
               ? own
               : rect_union(own, scene_footprint(scene, rival));
}

/* One group, so that one Delete clears it. */
static void mark_conflict(Scene *scene, const Merged *merged, Rect area) {
    g_autofree char *id =
        g_strconcat("conflict-", merged->id ? symbol_text(merged->id) : "drawing", NULL);
    Entry group = {node_new(callout_id(scene, id), (Rect){0}), object_new(&group_type)};
    property_set(&node_properties[NODE_NAME], &group.node, (Value){.text = "Merge conflict"});
    scene_insert_one(scene, scene_count(scene), group);
    const Rect box = rect_rounded_out(rect_grown(rect_is_nowhere(area) ? (Rect){0} : area, MARGIN));
    if (merged->id) { /* with no fill, so that clicks reach what is inside */
        const size_t outline = callout_outline(scene, group.node.id, box, COLOR_MARK, DASH_DASHED);
        object_set(scene_edit_object(scene, outline), "fill", (Value){.color = COLOR_NONE});
    }
    g_autofree char *text = g_strconcat("Merge conflict\n", merged->conflict->str, NULL);
    g_autofree char *fitting = g_utf8_make_valid(text, (gssize)MIN(strlen(text), TEXT_LIMIT / 2));
    const size_t caption = callout_text(
        scene, group.node.id, (Point){box.x, box.y + box.h + MARGIN}, fitting, COLOR_MARK);
    object_set(scene_edit_object(scene, caption), "halo", (Value){.flag = true});
}

void merge_finish_drawing(const Merge *merge, Drawing *drawing) {
    Scene *scene = drawing->scene;
    drop_emptied_groups(merge, scene);
    for (size_t i = 0; i < scene_count(scene); i++)
        entry_map_links(scene_edit_node(scene, i), scene_edit_object(scene, i), if_present, scene);
    for (size_t i = 0; i < scene_count(scene); i++)
        if (is_like_neither_side(merge, scene, i))
            scene_invalidate(scene, i);
    scene_resolve(scene);
    merge_check_visibility(merge, scene);
    for (guint i = 0; i < merge->objects->len; i++) {
        const Merged *merged = merge->objects->pdata[i];
        if (scene_find(scene, merged->rival_id) != SCENE_NONE &&
            scene_find(scene, merged->id) != SCENE_NONE)
            merge_place_rival(merge, scene, merged);
        if (merged->conflict)
            mark_conflict(scene, merged, area_of(merge, scene, merged));
    }
    if (merge->top.conflict)
        mark_conflict(scene, &merge->top, scene_content_bounds(scene));
}
