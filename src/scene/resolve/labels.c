/* Decides which labels need placing. A label's place is saved, so it stays until its connector
 * changes shape or something is moved onto it. */
#include "scene/connectors/connectors.h"
#include "scene/labels/placing.h"
#include "scene/resolve/steps.h"

/* More objects than this are a part of the drawing on the move, which labels do not dodge. */
enum { MOST_INTRUDERS = 32 };

static bool may_intrude(const Scene *scene, size_t index) {
    return !scene_has_flag(scene, index, WRAPS_CHILDREN) &&
           (has_arrived(scene, index) ||
            !rect_equal(scene_node_before(scene, index)->box, scene_node(scene, index)->box));
}

static void list_if_reshaped(const Scene *scene, size_t index, Indexes *unplaced) {
    if (index != SCENE_NONE && object_is_connector(scene_object(scene, index)) &&
        !has_only_moved(scene, index,
                        point_sub(rect_origin(scene_node(scene, index)->box),
                                  rect_origin(scene_node_before(scene, index)->box))) &&
        label_is_placeable(scene, index))
        g_array_append_val(unplaced, index);
}

void place_labels(Scene *scene, const Indexes *moved) {
    g_autoptr(Indexes) unplaced = indexes_new();
    /* Whatever the pass has met or routed is still on the list. */
    for (guint i = 0; i < scene->unresolved->len; i++)
        list_if_reshaped(scene, scene_find(scene, g_array_index(scene->unresolved, Id, i)),
                         unplaced);
    g_autoptr(Indexes) covered = indexes_new();
    for (guint i = 0; i < moved->len && moved->len <= MOST_INTRUDERS; i++)
        if (may_intrude(scene, INDEX_AT(moved, i)))
            labels_list_under(scene, INDEX_AT(moved, i), covered);
    for (guint i = 0; i < covered->len; i++)
        if (!has_arrived(scene, INDEX_AT(covered, i))) /* as in a file, which opens unchanged */
            g_array_append_val(unplaced, INDEX_AT(covered, i));
    indexes_make_set(unplaced);
    if (unplaced->len > 0)
        labels_place(scene, unplaced);
}
