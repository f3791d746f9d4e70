#include "scene/images/redactions.h"

#include "scene/images/copies.h"
#include "trait/shared.h"

static Indexes *images_in(const Scene *scene, size_t first, size_t end) {
    Indexes *images = indexes_new();
    for (size_t i = first; i < end; i++)
        if (object_image(scene_object(scene, i)))
            g_array_append_val(images, i);
    return images;
}

static Indexes *all_images(const Scene *scene) {
    return images_in(scene, 0, scene_count(scene));
}

static char *key_at(const Scene *scene, size_t index) {
    return image_source(object_image(scene_object(scene, index)))->key;
}

static const Rects *list_at(const Scene *scene, size_t index) {
    return object_redactions(scene_object(scene, index));
}

/* Returns whether that is a change. */
static bool set_list(Scene *scene, size_t index, const Rects *redactions) {
    if (shared_equal(list_at(scene, index), redactions))
        return false;
    object_set_redactions(scene_edit_object(scene, index), redactions);
    return true;
}

static void join(const Rects **all, const Rects *more) {
    const Rects *joined = rects_joined(*all, more);
    shared_unref(*all);
    *all = joined;
}

/* Adds redactions of `giver` to the object, if that is its copy. Returns whether it changed. */
static bool give(DynDraw giver, const Rects *redactions, Scene *scene, size_t index) {
    const DynDraw taker = scene_object(scene, index);
    const Rects *given = redactions_on_copy(redactions, giver, taker);
    const Rects *all = rects_joined(object_redactions(taker), given);
    const bool has_changed = !shared_equal(all, object_redactions(taker)) &&
                             objects_show_copies(giver, taker) && set_list(scene, index, all);
    shared_unref(all);
    shared_unref(given);
    return has_changed;
}

/* Gives the copies that have just the object's pixels one list: what any has, and `added`. */
static void pool(Scene *scene, size_t index, const Rects *added) {
    g_autoptr(Indexes) copies = all_images(scene);
    for (guint i = copies->len; i-- > 0;) {
        const DynDraw object = scene_object(scene, index),
                      other = scene_object(scene, INDEX_AT(copies, i));
        if (!images_coincide(object, other) || !objects_show_copies(object, other))
            g_array_remove_index(copies, i);
    }
    const Rects *all = NULL;
    for (guint i = 0; i < copies->len; i++)
        join(&all, list_at(scene, INDEX_AT(copies, i)));
    join(&all, added);
    for (guint i = 0; i < copies->len; i++)
        set_list(scene, INDEX_AT(copies, i), all);
    shared_unref(all);
}

void redactions_add(Scene *scene, size_t index, Rect area) {
    Rects *added = LIST_NEW(Rects, 1);
    added->at[0] = area;
    g_autoptr(Indexes) images = all_images(scene);
    pool(scene, index, added);
    for (guint i = 0; i < images->len; i++)
        if (!images_coincide(scene_object(scene, index), scene_object(scene, INDEX_AT(images, i))))
            give(scene_object(scene, index), added, scene, INDEX_AT(images, i));
    shared_unref(added);
}

/* The lists help to tell copies, so those are all found first. */
void redactions_clear(Scene *scene, size_t index) {
    g_autoptr(Indexes) copies = all_images(scene);
    for (guint i = copies->len; i-- > 0;)
        if (!list_at(scene, INDEX_AT(copies, i)) ||
            !objects_show_copies(scene_object(scene, index),
                                 scene_object(scene, INDEX_AT(copies, i))))
            g_array_remove_index(copies, i);
    for (guint i = 0; i < copies->len; i++) {
        const Rects *left =
            redactions_beside(scene_object(scene, INDEX_AT(copies, i)), scene_object(scene, index));
        set_list(scene, INDEX_AT(copies, i), left);
        shared_unref(left);
    }
}

void redactions_pool(Scene *scene) {
    g_autoptr(Indexes) images = all_images(scene);
    g_autoptr(GHashTable) pooled = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < images->len; i++) {
        const DynDraw object = scene_object(scene, INDEX_AT(images, i));
        if (object_redactions(object) && g_hash_table_add(pooled, object_image(object)))
            pool(scene, INDEX_AT(images, i), NULL);
    }
}

/* Those in the range that are not merely one more object with an image that the scene had. */
static Indexes *new_images(const Scene *scene, const Indexes *images, size_t first, size_t end) {
    g_autoptr(GHashTable) old_keys = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < images->len; i++)
        if (INDEX_AT(images, i) < first || INDEX_AT(images, i) >= end)
            g_hash_table_add(old_keys, key_at(scene, INDEX_AT(images, i)));
    Indexes *fresh = indexes_new();
    for (guint i = 0; i < images->len; i++)
        if (!g_hash_table_contains(old_keys, key_at(scene, INDEX_AT(images, i))))
            g_array_append_val(fresh, INDEX_AT(images, i));
    return fresh;
}

static bool give_each(const Scene *from, const Indexes *givers, Scene *to, const Indexes *takers) {
    bool has_changed = false;
    for (guint i = 0; i < givers->len; i++)
        for (guint j = 0; list_at(from, INDEX_AT(givers, i)) && j < takers->len; j++) {
            const DynDraw giver = scene_object(from, INDEX_AT(givers, i));
            has_changed |= give(giver, object_redactions(giver), to, INDEX_AT(takers, j));
        }
    return has_changed;
}

void redactions_share(Scene *scene, size_t first, size_t end) {
    g_autoptr(Indexes) added = images_in(scene, first, end);
    if (added->len == 0)
        return;
    redactions_pool(scene);
    g_autoptr(Indexes) images = all_images(scene), fresh = new_images(scene, images, first, end);
    give_each(scene, images, scene, fresh);
    if (fresh->len < images->len)
        give_each(scene, fresh, scene, images);
}

static void release_rects(void *rects) {
    shared_unref(rects);
}

void redactions_pool_by_key(Scene *scene) {
    g_autoptr(Indexes) images = all_images(scene);
    g_autoptr(GHashTable) pools =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, release_rects);
    for (guint i = 0; i < images->len; i++) {
        char *key = key_at(scene, INDEX_AT(images, i));
        const Rects *all =
            rects_joined(g_hash_table_lookup(pools, key), list_at(scene, INDEX_AT(images, i)));
        g_hash_table_insert(pools, key, (void *)all);
    }
    for (guint i = 0; i < images->len; i++)
        set_list(scene, INDEX_AT(images, i),
                 g_hash_table_lookup(pools, key_at(scene, INDEX_AT(images, i))));
}

bool redactions_carry(const Scene *from, Scene *to) {
    g_autoptr(Indexes) givers = all_images(from), takers = all_images(to);
    return give_each(from, givers, to, takers);
}
