#include "editor/edits/zones.h"

#include "catalog/builtins.h"
#include "editor/edits/arrange.h"
#include "editor/edits/style.h"
#include "editor/selection.h"
#include "editor/tools/picking.h"
#include "object/label.h"
#include "scene/children.h"
#include "scene/connectors/connectors.h"
#include "scene/images/annotations.h"
#include "scene/query.h"
#include "scene/resolve.h"

enum { FIRST_LANES = 3 };

void zone_wrap_selection(Editor *editor) {
    Entry zone = style_new_entry(editor, &zone_type, SCENE_NONE);
    zone.node.id = id_new();
    zone.node.box = (Rect){0}; /* which it then takes from its children */
    arrange_wrap(editor, zone);
}

static Entry lane_new(const Editor *editor, Id pool, Rect box, guint number) {
    Entry lane = style_new_entry(editor, &zone_type, SCENE_NONE);
    g_autofree char *title = g_strdup_printf("Lane %u", number);
    label_set_text(label_of(lane.object.ref), title);
    lane.node.id = id_new();
    lane.node.parent = pool;
    lane.node.box = box;
    return lane;
}

static Rect share_of(Rect box, LaneBand band, guint part) {
    const double whole = band == BAND_LEFT ? box.h : box.w,
                 from = round(whole * part / FIRST_LANES),
                 to = round(whole * (part + 1) / FIRST_LANES);
    return band == BAND_LEFT ? (Rect){box.x, box.y + from, box.w, to - from}
                             : (Rect){box.x + from, box.y, to - from, box.h};
}

void lanes_furnish(Editor *editor, Id id) {
    Scene *scene = editor->scene;
    const size_t pool = scene_find(scene, id);
    if (!scene_has_flag(scene, pool, HOLDS_LANES) || !arrange_has_room_under(scene, pool))
        return;
    g_autoptr(Indexes) held = scene_laid_out_children(scene, pool, NULL);
    GArray *enclosed = ids_of(scene, held);
    for (guint i = 0; i < FIRST_LANES; i++) {
        const Rect box = share_of(scene_node(scene, pool)->box, scene_band(scene, pool), i);
        scene_insert_one(scene, pool + 1 + i, lane_new(editor, id, box, i + 1));
    }
    for (guint i = 0; i < enclosed->len; i++) {
        const size_t index = scene_find(scene, g_array_index(enclosed, Id, i));
        const Point center = rect_center(scene_footprint(scene, index));
        size_t lane = pool + 1;
        for (guint n = 1; n < FIRST_LANES && !scene_box_contains(scene, lane, center); n++)
            lane = scene_subtree_end(scene, lane);
        g_autoptr(Indexes) moved = g_array_append_val(indexes_new(), index);
        arrange_relocate(scene, moved, scene_node(scene, lane)->id, scene_subtree_end(scene, lane));
    }
    g_array_unref(enclosed);
}

void lanes_paint_first(DynDraw pool, const DrawContext *context, DynPainter painter) {
    const LaneBand band = container_band(container_of(pool));
    BoxDraw lane = object_new(&zone_type);
    container_set_band(container_of(lane.ref), band);
    for (guint i = 0; i < FIRST_LANES; i++) {
        const Rect box = share_of(rect_of_size(context->size), band, i);
        paint_push_transform(painter, transform_scaling(1, rect_origin(box)));
        draw_paint(lane.ref, &(DrawContext){rect_size(box), .theme = context->theme}, painter);
        paint_pop(painter);
    }
    box_drop(&lane.any);
}

static size_t selected_pool(const Editor *editor) {
    const size_t only = selection_only(editor);
    if (only == SCENE_NONE || scene_has_flag(editor->scene, only, HOLDS_LANES))
        return only;
    return scene_is_lane(editor->scene, only) ? scene_parent(editor->scene, only) : SCENE_NONE;
}

bool can_add_lane(const Editor *editor) {
    const size_t pool = selected_pool(editor);
    return pool != SCENE_NONE && !selection_is_locked(editor) &&
           arrange_has_room_under(editor->scene, pool);
}

void lanes_add(Editor *editor, bool goes_first) {
    Scene *scene = editor->scene;
    const size_t pool = selected_pool(editor), only = selection_only(editor);
    g_autoptr(Indexes) lanes = scene_lanes(scene, pool);
    const size_t beside =
        only != pool || lanes->len == 0 ? only : INDEX_AT(lanes, goes_first ? 0 : lanes->len - 1);
    const Rect box = lanes->len > 0 ? (Rect){0} : scene_node(scene, pool)->box;
    const Entry lane = lane_new(editor, scene_node(scene, pool)->id, box, lanes->len + 1);
    scene_insert_one(
        scene, goes_first && beside != pool ? beside : scene_subtree_end(scene, beside), lane);
    scene_resolve(scene);
    selection_set_one(editor, lane.node.id);
    editor_reveal(editor, selection_bounds(editor));
}

bool selection_is_in_zone(const Editor *editor) {
    const Scene *scene = editor->scene;
    for (guint i = 0; i < editor->selection->len; i++) {
        const size_t index = scene_find(scene, g_array_index(editor->selection, Id, i));
        if (index != SCENE_NONE && scene_is_zone(scene, scene_parent(scene, index)))
            return true;
    }
    return false;
}

void selection_into_containers(Editor *editor, const Indexes *in_motion, Id source, Id carrier) {
    Scene *scene = editor->scene;
    g_autoptr(Indexes) roots = selection_roots(editor);
    g_autoptr(GArray) ids = ids_of(scene, roots), targets = ids_new();
    for (guint i = 0; i < roots->len; i++) {
        const size_t index = INDEX_AT(roots, i);
        const Id parent = scene_node(scene, index)->parent,
                 under = pick_frame(editor, rect_center(scene_footprint(scene, index)), in_motion);
        const Id target = is_attached_connector(scene, index) ? parent /* it goes by its ends */
                          : !under && parent == source        ? carrier
                                                              : under;
        g_array_append_val(targets, target);
    }
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < ids->len; i++) {
        const Id target = g_array_index(targets, Id, i);
        if (!g_hash_table_add(done, GUINT_TO_POINTER(target)))
            continue;
        g_autoptr(Indexes) bound = indexes_new();
        for (guint k = i; k < ids->len; k++)
            if (g_array_index(targets, Id, k) == target)
                g_array_append_vals(bound, &(size_t){scene_find(scene, g_array_index(ids, Id, k))},
                                    1);
        indexes_make_set(bound);
        arrange_roots_into(editor, bound, target);
    }
}
