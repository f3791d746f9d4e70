#include "scene/connectors/parents.h"

#include "scene/children.h"
#include "scene/connectors/connectors.h"
#include "scene/resolve.h"
#include "scene/storage.h"

/* SCENE_NONE is the canvas, which holds everything. */
static bool holds(const Scene *scene, size_t container, size_t index) {
    while (index != SCENE_NONE && index != container)
        index = scene_parent(scene, index);
    return index == container;
}

static bool holds_end(const Scene *scene, size_t container, size_t index, ConnectorEnd end) {
    const size_t target = connector_target(scene, index, end);
    if (target != SCENE_NONE)
        return holds(scene, container, target);
    g_autoptr(GArray) points = scene_points(scene, index);
    return points->len == 0 ||
           scene_box_contains(scene, container,
                              g_array_index(points, Point, end == END_TO ? points->len - 1 : 0));
}

/* What lies wholly beyond a frame's edge, as the foot of a long page does, has not left it. */
static bool starts_within(const Scene *scene, size_t container, size_t index, ConnectorEnd end) {
    const size_t target = connector_target(scene, index, end);
    return target == SCENE_NONE
               ? holds_end(scene, container, index, end)
               : rect_overlaps(scene_footprint(scene, target), scene_footprint(scene, container));
}

static bool leaves(const Scene *scene, size_t container, size_t index) {
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++)
        if (!holds_end(scene, container, index, end) &&
            (connector_target(scene, index, end) != SCENE_NONE ||
             starts_within(scene, container, index, end == END_TO ? END_FROM : END_TO)))
            return true;
    return false;
}

static size_t parent_for(const Scene *scene, size_t index) {
    const size_t from = connector_target(scene, index, END_FROM),
                 to = connector_target(scene, index, END_TO);
    size_t parent = scene_parent(scene, from != SCENE_NONE ? from : to != SCENE_NONE ? to : index);
    if (from != SCENE_NONE && to != SCENE_NONE && to != from && holds(scene, from, to))
        parent = from;
    else if (from == SCENE_NONE || to == SCENE_NONE) /* which may point at its frame's own edge */
        parent = holds(scene, parent, index) ? scene_parent(scene, index) : parent;
    while (parent != SCENE_NONE &&
           (!scene_has_flag(scene, parent, TAKES_DROPS) || leaves(scene, parent, index)))
        parent = scene_parent(scene, parent);
    return parent;
}

/* A group keeps its members, a copy goes where its origin does, and what is hidden stays so. */
static bool is_astray(const Scene *scene, size_t index) {
    const size_t parent = scene_parent(scene, index);
    if (scene_node(scene, index)->origin ||
        (parent != SCENE_NONE && !scene_has_flag(scene, parent, TAKES_DROPS)))
        return false;
    const size_t wanted = parent_for(scene, index);
    return wanted != parent && scene_is_shown(scene, parent) && scene_is_shown(scene, wanted);
}

void connector_check_parent(Scene *scene, size_t index, bool have_moved) {
    const size_t parent = scene_parent(scene, index);
    if ((have_moved || (parent != SCENE_NONE && is_attached_connector(scene, index) &&
                        leaves(scene, parent, index))) &&
        is_astray(scene, index))
        g_hash_table_add(scene->strays, GUINT_TO_POINTER(scene_node(scene, index)->id));
}

void connectors_check_parents(Scene *scene, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        if (scene_node(scene, i)->parent && object_is_connector(scene_object(scene, i)))
            connector_check_parent(scene, i, false);
}

/* Moves the first noted connector, with all the others that go to the same parent. */
static void settle_some(Scene *scene) {
    g_autoptr(Indexes) strays = indexes_new(), moved = indexes_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, scene->strays);
    for (void *id = NULL; g_hash_table_iter_next(&each, &id, NULL);) {
        const size_t index = scene_find(scene, GPOINTER_TO_UINT(id));
        if (index != SCENE_NONE && is_astray(scene, index))
            g_array_append_val(strays, index);
        else
            g_hash_table_iter_remove(&each);
    }
    if (strays->len == 0)
        return;
    indexes_sort(strays);
    const size_t parent = parent_for(scene, INDEX_AT(strays, 0));
    for (guint i = 0; i < strays->len; i++)
        if (parent_for(scene, INDEX_AT(strays, i)) == parent) {
            g_array_append_val(moved, INDEX_AT(strays, i));
            g_hash_table_remove(scene->strays,
                                GUINT_TO_POINTER(scene_node(scene, INDEX_AT(strays, i))->id));
        }
    if (parent == SCENE_NONE)
        scene_relocate(scene, moved, 0, scene_count(scene));
    else
        scene_relocate(scene, moved, scene_node(scene, parent)->id,
                       scene_subtree_end(scene, parent));
}

void connectors_settle_parents(Scene *scene) {
    if (g_hash_table_size(scene->strays) == 0)
        return;
    while (g_hash_table_size(scene->strays) > 0)
        settle_some(scene);
    scene_resolve(scene);
}
