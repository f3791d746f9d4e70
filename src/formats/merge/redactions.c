/* Sees that no version which a merge keeps shows what either side redacted. Once all copies of an
 * image have the same redactions they are saved as the same asset, so they also merge cleanly. */
#include "scene/images/redactions.h"
#include "formats/merge/motion.h"
#include "formats/merge/state.h"
#include "paint/image/loading.h"
#include "scene/images/copies.h"
#include "trait/shared.h"

static bool has_image(const Merge *merge, Side side, Id id) {
    return revision_body(merge->sides[side], id) &&
           object_image(revision_object(merge->sides[side], id));
}

static void join(const Rects **all, const Rects *more) {
    const Rects *joined = rects_joined(*all, more);
    shared_unref(*all);
    *all = joined;
}

/* The object's redactions, for the caller to unref; NULL unless the side has made one. Saving burns
 * them in, and their list can be cleared afterwards, so new black counts too. */
static const Rects *new_redactions(const Merge *merge, Side side, Id id) {
    const DynDraw after = revision_object(merge->sides[side], id);
    const Rects *all = shared_ref(object_redactions(after));
    if (!has_image(merge, BASE, id))
        return all;
    const DynDraw before = revision_object(merge->sides[BASE], id);
    const Rect burnt = unlisted_burns(before, after);
    Rects *unlisted = LIST_NEW(Rects, rect_is_nowhere(burnt) ? 0 : 1);
    if (unlisted)
        unlisted->at[0] = burnt;
    join(&all, unlisted);
    const Rects *old = redactions_on_copy(object_redactions(before), before, after);
    const size_t old_count = LIST_COUNT(old);
    join(&old, all);
    if (LIST_COUNT(old) == old_count) {
        shared_unref(all);
        all = NULL;
    }
    shared_unref(old);
    shared_unref(unlisted);
    return all;
}

static DynDraw edit_version(const Merge *merge, Side side, Id id) {
    Scene *scene = merge_scene(merge, side);
    return scene_edit_object(scene, scene_find(scene, id));
}

/* Those of both makers, in one order on every side, so that the lists are equal. */
static void add_to_version(const Merge *merge, Side side, Id id, const Rects *const made[SIDES]) {
    const DynDraw object = revision_object(merge->sides[side], id);
    const Rects *all = NULL;
    for (Side maker = OURS; maker < SIDES; maker++) {
        if (!made[maker] || !show_one_picture(revision_object(merge->sides[maker], id), object))
            continue;
        const Rects *there =
            redactions_on_copy(made[maker], revision_object(merge->sides[maker], id), object);
        join(&all, there);
        shared_unref(there);
    }
    if (!all)
        return;
    join(&all, object_redactions(object));
    object_set_redactions(edit_version(merge, side, id), all);
    shared_unref(all);
}

/* A photo's bytes depend on the order in which it was redacted, so all start from the same ones. */
static void take_image_of(const Merge *merge, Side maker, Id id) {
    for (Side side = BASE; side < SIDES; side++) {
        if (side == maker || !has_image(merge, side, id))
            continue;
        const DynDraw from = revision_object(merge->sides[maker], id),
                      to = revision_object(merge->sides[side], id);
        if (images_coincide(from, to) && objects_show_copies(from, to))
            object_set_image(edit_version(merge, side, id), object_image(from));
    }
}

/* Whether the side has put another picture in the object. */
static bool is_replaced(const Merge *merge, Side side, Id id) {
    return has_image(merge, BASE, id) && has_image(merge, side, id) &&
           !show_one_picture(revision_object(merge->sides[BASE], id),
                             revision_object(merge->sides[side], id));
}

/* By id, since pixels cannot tell that a mostly black image is a copy. */
static void share_new_redactions(Merge *merge, Merged *merged) {
    const Id id = merged->id;
    const Rects *made[SIDES] = {0};
    for (Side side = OURS; side < SIDES; side++) {
        made[side] = has_image(merge, side, id) ? new_redactions(merge, side, id) : NULL;
        merged->is_redacted[side] = made[side] != NULL;
        if (made[side]) /* a list that was lengthened by hand is not burnt in yet */
            image_load(object_image(revision_object(merge->sides[side], id)), NULL);
        merged->is_replaced |= is_replaced(merge, side, id);
    }
    for (Side side = BASE; side < SIDES; side++)
        if (has_image(merge, side, id))
            add_to_version(merge, side, id, made);
    for (Side maker = OURS; maker < SIDES; maker++) {
        if (made[maker])
            take_image_of(merge, maker, id);
        shared_unref(made[maker]);
    }
}

void merge_share_redactions(Merge *merge) {
    bool has_redacted[SIDES] = {false};
    for (guint i = 0; i < merge->objects->len; i++) {
        Merged *merged = merge->objects->pdata[i];
        share_new_redactions(merge, merged);
        has_redacted[OURS] |= merged->is_redacted[OURS];
        has_redacted[THEIRS] |= merged->is_redacted[THEIRS];
    }
    if (!has_redacted[OURS] && !has_redacted[THEIRS])
        return;
    /* Copies under other ids get them too. */
    for (Side maker = OURS; maker < SIDES; maker++)
        for (Side side = BASE; side < SIDES && has_redacted[maker]; side++)
            if (side != maker)
                redactions_carry(merge_scene(merge, maker), merge_scene(merge, side));
    for (Side side = BASE; side < SIDES; side++)
        revision_refresh(merge->sides[side]);
}
