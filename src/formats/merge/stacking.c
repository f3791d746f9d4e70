/* Merges the stacking order: ours, with each object that they placed put above the sibling that it
 * is above in theirs. */
#include "formats/merge/state.h"

typedef struct {
    const Merge *merge;
    Shift *shifts[SIDES];
} Stacking;

/* To a side that has it elsewhere or not at all, it has arrived. */
static Shift shift_of(const Stacking *stacking, Side side, const Merged *merged) {
    const Scene *scene = stacking->merge->sides[side]->drawing->scene;
    const size_t index = scene_find(scene, merged->id);
    return index == SCENE_NONE ? SHIFT_ARRIVED : stacking->shifts[side][index];
}

static bool is_sibling_on(const Stacking *stacking, Side side, const Merged *merged) {
    const Node *node = revision_node(stacking->merge->sides[side], merged->id);
    return merged->body && node && node->parent == merged->parent;
}

static bool we_placed(const Stacking *stacking, const Merged *merged) {
    return is_sibling_on(stacking, OURS, merged) && shift_of(stacking, OURS, merged) != SHIFT_NONE;
}

static bool they_placed(const Stacking *stacking, const Merged *merged) {
    return is_sibling_on(stacking, THEIRS, merged) && !we_placed(stacking, merged) &&
           (shift_of(stacking, THEIRS, merged) != SHIFT_NONE ||
            !is_sibling_on(stacking, OURS, merged));
}

static void note_opposite_moves(const Stacking *stacking, Merged *merged) {
    const Shift ours = shift_of(stacking, OURS, merged),
                theirs = shift_of(stacking, THEIRS, merged);
    if (ours < SHIFT_FORWARD || theirs < SHIFT_FORWARD || ours == theirs)
        return;
    const Side forward = ours == SHIFT_FORWARD ? OURS : THEIRS;
    merged_add_conflict(merged, "brought forward in %s, sent backward in %s", side_name(forward),
                        side_name(other_side(forward)));
}

/* Where both sides put objects in one gap, theirs go above ours. */
static GList *past_our_additions(const Stacking *stacking, GList *link) {
    for (; link && link->next; link = link->next) {
        const Merged *next = link->next->data;
        if (revision_body(stacking->merge->sides[THEIRS], next->id))
            break;
    }
    return link;
}

/* Whether it lies on the image on that side alone, so that the other could not keep it above. */
static bool is_new_on_image(const Merge *merge, Side side, const Merged *merged,
                            const Merged *image) {
    return image && image->body && merged->body && merged->parent == image->parent &&
           merge_image_under(merge, other_side(side), merged->id) != image->id &&
           merge_image_under(merge, BASE, merged->id) != image->id;
}

/* One side may have raised an image past where the other drew on it. */
static void lift_annotations(const Merge *merge, GQueue *order) {
    g_autoptr(GHashTable) passed = g_hash_table_new(NULL, NULL);
    for (GList *link = order->tail, *previous; link; link = previous) {
        Merged *merged = link->data;
        previous = link->prev;
        for (Side side = OURS; side < SIDES; side++) {
            Merged *image = merge_find(merge, merge_image_under(merge, side, merged->id));
            if (is_new_on_image(merge, side, merged, image) &&
                g_hash_table_contains(passed, image)) {
                g_queue_unlink(order, link);
                g_queue_insert_after_link(order, &image->place, link);
            }
        }
        g_hash_table_add(passed, merged);
    }
}

void merge_stacking(Merge *merge, GQueue *order) {
    g_autofree Shift *our_shifts = revision_shifts(merge->sides[BASE], merge->sides[OURS]);
    g_autofree Shift *their_shifts = revision_shifts(merge->sides[BASE], merge->sides[THEIRS]);
    const Stacking stacking = {merge, {[OURS] = our_shifts, [THEIRS] = their_shifts}};
    for (guint i = 0; i < merge->objects->len; i++) {
        Merged *merged = merge->objects->pdata[i];
        merged->place.data = merged;
        note_opposite_moves(&stacking, merged);
        for (Side side = OURS; side < SIDES; side++)
            merged->is_restacked[side] = shift_of(&stacking, side, merged) >= SHIFT_FORWARD;
        if (merged->body && !they_placed(&stacking, merged))
            g_queue_push_tail_link(order, &merged->place);
    }
    const Scene *theirs = merge->sides[THEIRS]->drawing->scene;
    g_autoptr(GHashTable) last_child = g_hash_table_new(NULL, NULL); /* an Id to a place */
    for (size_t i = 0; i < scene_count(theirs); i++) {
        Merged *merged = merge_find(merge, scene_node(theirs, i)->id);
        void *parent = GUINT_TO_POINTER(merged->parent);
        if (they_placed(&stacking, merged))
            g_queue_insert_after_link(
                order, past_our_additions(&stacking, g_hash_table_lookup(last_child, parent)),
                &merged->place);
        /* One that only we moved is no longer where they saw it. */
        if (is_sibling_on(&stacking, THEIRS, merged) &&
            (!we_placed(&stacking, merged) ||
             shift_of(&stacking, OURS, merged) == shift_of(&stacking, THEIRS, merged)))
            g_hash_table_insert(last_child, parent, &merged->place);
    }
    lift_annotations(merge, order);
}
