/* Sees that no version which a merge keeps shows what either side redacted. Once all copies of an
 * image have the same redactions they are saved as the same asset, so they also merge cleanly. */
#include "formats/assets.h"
#include "formats/diff_marks.h"
#include "formats/merge_state.h"
#include "object/pixels.h"
#include "scene/redactions.h"
#include "trait/shared.h"

#include <string.h>

static const uint32_t BURNT = 0xff000000;

static Image *image_of(const Revision *revision, Id id) {
    return revision_body(revision, id) ? object_image(revision_object(revision, id)) : NULL;
}

static bool are_same_size(const Image *a, const Image *b) {
    return a && b && rect_equal(rect_of_size(image_size(a)), rect_of_size(image_size(b)));
}

static bool is_listed(const Rects *rects, int x, int y) {
    for (size_t i = 0; i < LIST_COUNT(rects); i++)
        if (rect_contains(rect_rounded_out(rects->at[i]), (Point){x + 0.5, y + 0.5}))
            return true;
    return false;
}

/* Saving burns redactions in, and the list of them can be cleared afterwards. This gives the area
 * around the black that `after` has and does not list; nowhere if it is another picture. */
static Rect unlisted_burns(const Image *before, const Image *after, const Rects *listed) {
    const Pixels old = image_pixels(before), new = image_pixels(after);
    Rect area = RECT_NOWHERE;
    for (int y = 0; y < new.height; y++)
        for (int x = 0; x < new.width; x++) {
            const size_t at = (size_t)y * (size_t) new.width + (size_t)x;
            if (old.argb[at] == new.argb[at])
                continue;
            if (new.argb[at] != BURNT)
                return RECT_NOWHERE;
            if (!is_listed(listed, x, y))
                area = rect_union(area, (Rect){x, y, 1, 1});
        }
    return area;
}

/* The object's redactions, for the caller to unref; NULL unless the side has made one. */
static const Rects *new_redactions(const Merge *merge, Side side, Id id) {
    const Image *before = image_of(merge->sides[BASE], id),
                *after = image_of(merge->sides[side], id);
    const Rects *listed = object_redactions(revision_object(merge->sides[side], id));
    const Rects *old = before ? object_redactions(revision_object(merge->sides[BASE], id)) : NULL;
    const Rect burnt = are_same_size(before, after) && image_is_remainder(after) &&
                               strcmp(image_source(before)->key, image_source(after)->key) != 0
                           ? unlisted_burns(before, after, listed)
                           : RECT_NOWHERE;
    Rects *unlisted = LIST_NEW(Rects, rect_is_nowhere(burnt) ? 0 : 1);
    if (unlisted)
        unlisted->at[0] = burnt;
    const Rects *all = rects_joined(listed, unlisted), *with_old = rects_joined(old, all);
    if (LIST_COUNT(with_old) == LIST_COUNT(old)) {
        shared_unref(all);
        all = NULL;
    }
    shared_unref(with_old);
    shared_unref(unlisted);
    return all;
}

static void set_redactions(Revision *revision, Id id, const Rects *redactions) {
    Scene *scene = revision->drawing->scene;
    object_set(scene_edit_object(scene, scene_find(scene, id)), "redactions",
               (Value){.rects = redactions});
}

static void join(const Rects **all, const Rects *more) {
    const Rects *joined = rects_joined(*all, more);
    shared_unref(*all);
    *all = joined;
}

/* By id, since pixels cannot tell that a mostly black image is a copy. */
static void share_new_redactions(Merge *merge, Id id) {
    const Rects *made[SIDES] = {0};
    for (Side side = OURS; side < SIDES; side++) {
        made[side] = image_of(merge->sides[side], id) ? new_redactions(merge, side, id) : NULL;
        if (made[side])
            g_hash_table_add(merge->redacted[side], GUINT_TO_POINTER(id));
    }
    for (Side side = BASE; side < SIDES; side++) {
        Revision *revision = merge->sides[side];
        const Rects *all = NULL; /* in one order on every side, so that the lists are equal */
        for (Side maker = OURS; maker < SIDES; maker++)
            if (made[maker] &&
                are_same_size(image_of(revision, id), image_of(merge->sides[maker], id)))
                join(&all, made[maker]);
        if (!all)
            continue;
        join(&all, object_redactions(revision_object(revision, id)));
        set_redactions(revision, id, all);
        shared_unref(all);
    }
    shared_unref(made[OURS]);
    shared_unref(made[THEIRS]);
}

void merge_share_redactions(Merge *merge) {
    for (guint i = 0; i < merge->objects->len; i++)
        share_new_redactions(merge, ((const Merged *)merge->objects->pdata[i])->id);

    g_autoptr(Scene) images = scene_new(&theme_document);
    bool has_redactions = false;
    for (Side side = BASE; side < SIDES; side++) {
        const Scene *scene = merge->sides[side]->drawing->scene;
        for (size_t i = 0; i < scene_count(scene); i++) {
            const DynDraw object = scene_object(scene, i);
            if (!object_image(object))
                continue;
            has_redactions |= object_redactions(object) != NULL;
            mark_add(images, 0, object_clone(object), (Rect){0});
        }
    }
    if (!has_redactions)
        return;
    redactions_share(images, 0, scene_count(images));
    size_t next = 0;
    for (Side side = BASE; side < SIDES; side++) {
        const Scene *scene = merge->sides[side]->drawing->scene;
        for (size_t i = 0; i < scene_count(scene); i++)
            if (object_image(scene_object(scene, i)))
                set_redactions(merge->sides[side], scene_node(scene, i)->id,
                               object_redactions(scene_object(images, next++)));
        revision_refresh(merge->sides[side]);
    }
}
