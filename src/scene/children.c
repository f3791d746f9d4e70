#include "scene/children.h"

#include "scene/connectors/connectors.h"
#include "scene/layout/flow.h"
#include "scene/query.h"

Indexes *scene_laid_out_children(const Scene *scene, size_t container, const Indexes *ignored) {
    Indexes *children = indexes_new();
    const size_t end = scene_subtree_end(scene, container);
    const bool flows = scene_flows(scene, container);
    for (size_t i = container + 1; i < end; i = scene_subtree_end(scene, i))
        if (!scene_node(scene, i)->hidden && !is_attached_connector(scene, i) &&
            (!flows || scene_is_stacked(scene, i)) && !(ignored && indexes_contain(ignored, i)))
            g_array_append_val(children, i);
    return children;
}

Child *scene_describe_children(const Scene *scene, size_t container, const Indexes *children) {
    const Transform to_own = transform_inverse(scene_transform(scene, container));
    Child *described = g_new(Child, children->len + 1);
    for (guint i = 0; i < children->len; i++) {
        const size_t index = INDEX_AT(children, i);
        const Rect box = scene_box(scene, index);
        described[i].box =
            scene_has_flag(scene, index, WRAPS_CHILDREN)
                ? transform_rect(to_own, box)
                : transform_rect(transform_then(scene_transform(scene, index), to_own),
                                 rect_of_size(rect_size(box)));
    }
    return described;
}

size_t scene_drop_place(const Scene *scene, size_t container, const Indexes *dropped, Point at) {
    if (!scene_orders_children(scene, container))
        return scene_subtree_end(scene, container);
    g_autoptr(Indexes) others = scene_laid_out_children(scene, container, dropped);
    g_autofree Child *children = scene_describe_children(scene, container, others);
    const Flow flow = scene_flow(scene, container);
    at = transform_point(transform_inverse(scene_transform(scene, container)), at);
    const size_t place = flow.direction != FLOW_NONE
                             ? flow_drop_index(&flow, children, others->len, at)
                             : container_drop_index(container_of(scene_object(scene, container)),
                                                    children, others->len, at);
    return place < others->len ? INDEX_AT(others, place) : scene_subtree_end(scene, container);
}

Indexes *subtrees_of(const Scene *scene, const Indexes *roots) {
    Indexes *all = indexes_new();
    for (guint i = 0; i < roots->len; i++)
        indexes_add_range(all, INDEX_AT(roots, i), scene_subtree_end(scene, INDEX_AT(roots, i)));
    return all;
}

void scene_relocate(Scene *scene, const Indexes *roots, Id parent, size_t before) {
    g_autoptr(Indexes) from = subtrees_of(scene, roots);
    g_autoptr(GArray) entries = entries_new();
    size_t first = before;
    for (guint i = 0; i < from->len; i++) {
        Entry entry = scene_clone_entry(scene, INDEX_AT(from, i));
        if (indexes_contain(roots, INDEX_AT(from, i)))
            entry.node.parent = parent;
        g_array_append_val(entries, entry);
        first -= INDEX_AT(from, i) < before;
    }
    g_autoptr(Indexes) to = indexes_new();
    indexes_add_range(to, first, first + entries->len);
    scene_remove(scene, from);
    scene_insert(scene, to, entries);
}

bool scene_orders_children(const Scene *scene, size_t container) {
    return scene_has_flag(scene, container, ARRANGES_CHILDREN | HOLDS_LANES) ||
           scene_flows(scene, container);
}

bool scene_lacks_box(const Scene *scene, size_t container) {
    return scene_node(scene, container)->w == 0 && scene_node(scene, container)->h == 0;
}

bool scene_is_zone(const Scene *scene, size_t index) {
    return index != SCENE_NONE && scene_has_flag(scene, index, GROWS_FOR_CHILDREN);
}

bool scene_is_lane(const Scene *scene, size_t index) {
    const size_t parent = scene_parent(scene, index);
    return parent != SCENE_NONE && scene_has_flag(scene, parent, HOLDS_LANES) &&
           scene_is_zone(scene, index);
}

Indexes *scene_lanes(const Scene *scene, size_t container) {
    Indexes *lanes = scene_laid_out_children(scene, container, NULL);
    guint kept = 0;
    for (guint i = 0; i < lanes->len; i++)
        if (scene_is_lane(scene, INDEX_AT(lanes, i)))
            INDEX_AT(lanes, kept++) = INDEX_AT(lanes, i);
    return g_array_set_size(lanes, kept);
}

LaneBand scene_band(const Scene *scene, size_t index) {
    const DynContainer container = container_of(scene_object(scene, index));
    return container.vtable ? container_band(container) : BAND_NONE;
}
