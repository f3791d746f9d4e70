#include "scene/redactions.h"

#include "object/pixels.h"
#include "trait/shared.h"

#include <string.h>

static const uint32_t REDACTED = 0xff000000;

/* As it is once the object has been saved or copied. */
static bool is_burnt_out(const Rects *redactions, uint32_t pixel, int x, int y) {
    for (size_t i = 0; pixel == REDACTED && i < LIST_COUNT(redactions); i++)
        if (rect_contains(rect_rounded_out(redactions->at[i]), (Point){x + 0.5, y + 0.5}))
            return true;
    return false;
}

/* With less than half of the pixels left to go by, it could be any image. */
static bool differ_only_where_burnt_out(DynDraw a, DynDraw b) {
    const Pixels first = image_pixels(object_image(a)), second = image_pixels(object_image(b));
    const Rects *of_first = object_redactions(a), *of_second = object_redactions(b);
    const size_t width = (size_t)first.width;
    size_t burnt = 0;
    for (int y = 0; y < first.height; y++) {
        const uint32_t *p = first.argb + (size_t)y * width, *q = second.argb + (size_t)y * width;
        if (memcmp(p, q, width * sizeof *p) == 0)
            continue;
        for (int x = 0; x < first.width; x++) {
            if (p[x] == q[x])
                continue;
            if (!is_burnt_out(of_first, p[x], x, y) && !is_burnt_out(of_second, q[x], x, y))
                return false;
            burnt++;
        }
    }
    return 2 * burnt < width * (size_t)first.height;
}

/* Saving gives a redacted image another key, so keys alone cannot tell. */
static bool are_copies(DynDraw a, DynDraw b) {
    const Image *first = object_image(a), *second = object_image(b);
    if (strcmp(image_source(first)->key, image_source(second)->key) == 0)
        return true;
    return rect_equal(rect_of_size(image_size(first)), rect_of_size(image_size(second))) &&
           differ_only_where_burnt_out(a, b);
}

static Indexes *images_in(const Scene *scene, size_t first, size_t end) {
    Indexes *images = indexes_new();
    for (size_t i = first; i < end; i++)
        if (object_image(scene_object(scene, i)))
            g_array_append_val(images, i);
    return images;
}

/* The object itself is among them. */
static Indexes *copies_of(const Scene *scene, size_t index) {
    Indexes *copies = images_in(scene, 0, scene_count(scene));
    for (guint i = copies->len; i-- > 0;)
        if (!are_copies(scene_object(scene, index), scene_object(scene, INDEX_AT(copies, i))))
            g_array_remove_index(copies, i);
    return copies;
}

/* Returns whether that is a change. */
static bool set_list(Scene *scene, size_t index, const Rects *redactions) {
    if (shared_equal(object_redactions(scene_object(scene, index)), redactions))
        return false;
    object_set(scene_edit_object(scene, index), "redactions", (Value){.rects = redactions});
    return true;
}

static void set_on(Scene *scene, const Indexes *objects, const Rects *redactions) {
    for (guint i = 0; i < objects->len; i++)
        set_list(scene, INDEX_AT(objects, i), redactions);
}

static void join(const Rects **all, const Rects *more) {
    const Rects *joined = rects_joined(*all, more);
    shared_unref(*all);
    *all = joined;
}

/* Gives each copy what any of them has, and `added`. */
static void pool(Scene *scene, size_t index, const Rects *added) {
    g_autoptr(Indexes) copies = copies_of(scene, index);
    const Rects *all = NULL;
    for (guint i = 0; i < copies->len; i++)
        join(&all, object_redactions(scene_object(scene, INDEX_AT(copies, i))));
    join(&all, added);
    set_on(scene, copies, all);
    shared_unref(all);
}

void redactions_add(Scene *scene, size_t index, Rect area) {
    Rects *added = LIST_NEW(Rects, 1);
    added->at[0] = area;
    pool(scene, index, added);
    shared_unref(added);
}

void redactions_clear(Scene *scene, size_t index) {
    g_autoptr(Indexes) copies = copies_of(scene, index);
    set_on(scene, copies, NULL);
}

void redactions_share(Scene *scene, size_t first, size_t end) {
    g_autoptr(Indexes) added = images_in(scene, first, end);
    if (added->len == 0)
        return;
    g_autoptr(Indexes) images = images_in(scene, 0, scene_count(scene));
    g_autoptr(GHashTable) pooled = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < images->len; i++) {
        const DynDraw object = scene_object(scene, INDEX_AT(images, i));
        if (object_redactions(object) && g_hash_table_add(pooled, object_image(object)))
            pool(scene, INDEX_AT(images, i), NULL);
    }
}

static void release_rects(void *rects) {
    shared_unref(rects);
}

void redactions_share_by_key(Scene *scene) {
    g_autoptr(Indexes) images = images_in(scene, 0, scene_count(scene));
    g_autoptr(GHashTable) pools =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, release_rects);
    for (guint i = 0; i < images->len; i++) {
        const DynDraw object = scene_object(scene, INDEX_AT(images, i));
        char *key = image_source(object_image(object))->key;
        g_hash_table_insert(
            pools, key,
            (void *)rects_joined(g_hash_table_lookup(pools, key), object_redactions(object)));
    }
    for (guint i = 0; i < images->len; i++) {
        const size_t index = INDEX_AT(images, i);
        set_list(scene, index,
                 g_hash_table_lookup(pools,
                                     image_source(object_image(scene_object(scene, index)))->key));
    }
}

bool redactions_carry(const Scene *from, Scene *to) {
    g_autoptr(Indexes) givers = images_in(from, 0, scene_count(from));
    g_autoptr(Indexes) takers = images_in(to, 0, scene_count(to));
    bool has_changed = false;
    for (guint i = 0; i < givers->len; i++) {
        const DynDraw giver = scene_object(from, INDEX_AT(givers, i));
        for (guint j = 0; object_redactions(giver) && j < takers->len; j++) {
            const DynDraw taker = scene_object(to, INDEX_AT(takers, j));
            if (!are_copies(giver, taker))
                continue;
            const Rects *all = rects_joined(object_redactions(taker), object_redactions(giver));
            has_changed |= set_list(to, INDEX_AT(takers, j), all);
            shared_unref(all);
        }
    }
    return has_changed;
}
