/* Their copy of an object in conflict: it can be seen, and an image shows no more than ours does.
 */
#include "formats/diff/callouts.h"
#include "formats/merge/motion.h"
#include "formats/merge/state.h"
#include "scene/affine.h"
#include "scene/connectors/connectors.h"
#include "scene/query.h"

static const double OFFSET = 24;

/* Shifts it right and down, until the one on top no longer hides the other. */
static void set_apart(Scene *scene, size_t own, size_t rival) {
    const Rect upper = scene_node(scene, MAX(own, rival))->box,
               lower = scene_node(scene, MIN(own, rival))->box;
    if (object_is_connector(scene_object(scene, rival)) ||
        !(rect_equal(upper, lower) || rect_encloses(upper, lower)))
        return;
    const Point corner = {1, 1};
    const Point gap = rival < own ? point_sub(rect_at(upper, corner), rect_at(lower, corner))
                                  : point_sub(rect_origin(lower), rect_origin(upper));
    Node *node = scene_edit_node(scene, rival);
    node->box = rect_moved(node->box, point_add(gap, (Point){OFFSET, OFFSET}));
}

/* What lies on the image on either side, and is in the result. In order, and once each. */
static Indexes *annotations_in(const Merge *merge, const Scene *scene, Id image) {
    g_autofree bool *is_listed = g_new0(bool, scene_count(scene));
    for (Side side = OURS; side < SIDES; side++) {
        const Scene *own = merge_scene(merge, side);
        g_autoptr(Indexes) load = indexes_new();
        merge_list_load(merge, side, scene_find(own, image), load);
        for (guint i = 1; i < load->len; i++) {
            const size_t index = scene_find(scene, scene_node(own, INDEX_AT(load, i))->id);
            if (index != SCENE_NONE)
                is_listed[index] = true;
        }
    }
    Indexes *found = indexes_new();
    for (size_t i = 0; i < scene_count(scene); i++)
        if (is_listed[i] && !scene_has_flag(scene, i, WRAPS_CHILDREN) && scene_is_shown(scene, i))
            g_array_append_val(found, i);
    return found;
}

static Id no_link(Id id, void *context) {
    (void)id, (void)context;
    return 0;
}

/* A bare copy would show what a black box hides. */
static void copy_annotations(const Merge *merge, Scene *scene, const Merged *merged) {
    const size_t own = scene_find(scene, merged->id), rival = scene_find(scene, merged->rival_id);
    if (!show_one_picture(scene_object(scene, own), scene_object(scene, rival)))
        return;
    const Transform motion = motion_between(
        original_pixels_to_document(scene_node(scene, own), scene_object(scene, own)),
        original_pixels_to_document(scene_node(scene, rival), scene_object(scene, rival)),
        scene_box(scene, own));
    g_autoptr(Indexes) originals = annotations_in(merge, scene, merged->id);
    g_autoptr(GArray) copies = entries_new();
    for (guint i = 0; i < originals->len; i++) {
        Entry copy = scene_clone_entry(scene, INDEX_AT(originals, i));
        g_autofree char *id =
            g_strconcat(symbol_text(copy.node.id), "-on-", symbol_text(merged->rival_id), NULL);
        copy.node.id = callout_id(scene, id);
        copy.node.parent = merged->rival_parent;
        entry_map_links(&copy.node, copy.object.ref, no_link, NULL);
        g_array_append_val(copies, copy);
    }
    g_autoptr(Indexes) places = indexes_new();
    indexes_add_range(places, rival + 1, rival + 1 + copies->len);
    scene_insert(scene, places, copies);
    for (guint i = 0; i < places->len; i++)
        scene_map_object(scene, INDEX_AT(places, i), motion, LENGTHS_SCALE);
}

void merge_place_rival(const Merge *merge, Scene *scene, const Merged *merged) {
    set_apart(scene, scene_find(scene, merged->id), scene_find(scene, merged->rival_id));
    copy_annotations(merge, scene, merged);
}
