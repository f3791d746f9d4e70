#include "render/pictures.h"

#include "scene/paint.h"
#include "scene/query.h"

/* About 50 MiB of a diagram. */
enum { MOST_RECORDINGS = 1 << 17 };

typedef struct {
    Picture *picture;
    uint32_t revision;
    Size size;
    Look look;
    const Theme *theme;
} Recording;

struct PictureCache {
    GHashTable *recordings; /* by Id */
    GArray *ids;            /* their keys, which once full is a ring */
    guint oldest;
    GHashTable *of_images; /* the keys of those that may hold an image */
};

static void recording_free(void *self) {
    Recording *recording = self;
    picture_unref(recording->picture);
    g_free(recording);
}

PictureCache *picture_cache_new(void) {
    PictureCache *cache = g_new0(PictureCache, 1);
    cache->ids = g_array_new(FALSE, FALSE, sizeof(Id));
    cache->recordings = g_hash_table_new_full(NULL, NULL, NULL, recording_free);
    cache->of_images = g_hash_table_new(NULL, NULL);
    return cache;
}

void picture_cache_free(PictureCache *cache) {
    g_hash_table_unref(cache->recordings);
    g_hash_table_unref(cache->of_images);
    g_array_unref(cache->ids);
    g_free(cache);
}

size_t picture_cache_count(const PictureCache *cache) {
    return g_hash_table_size(cache->recordings);
}

static void make_room_for(PictureCache *cache, Id id) {
    if (cache->ids->len < MOST_RECORDINGS) {
        g_array_append_val(cache->ids, id);
        return;
    }
    Id *oldest = &g_array_index(cache->ids, Id, cache->oldest++ % MOST_RECORDINGS);
    g_hash_table_remove(cache->recordings, GUINT_TO_POINTER(*oldest));
    *oldest = id;
}

static Picture *own_picture(PictureCache *cache, const Scene *scene, size_t index) {
    void *key = GUINT_TO_POINTER(scene_node(scene, index)->id);
    const DrawContext context = scene_context(scene, index);
    const uint32_t revision = scene_revision(scene, index);
    Recording *known = g_hash_table_lookup(cache->recordings, key);
    if (known && known->revision == revision && known->size.w == context.size.w &&
        known->size.h == context.size.h && known->look == context.look &&
        known->theme == context.theme)
        return known->picture;
    if (!known)
        make_room_for(cache, scene_node(scene, index)->id);
    const Recording fresh = {draw_record(scene_object(scene, index), &context), revision,
                             context.size, context.look, context.theme};
    g_hash_table_insert(cache->recordings, key, g_memdup2(&fresh, sizeof fresh));
    if (object_shows_image(scene_object(scene, index)))
        g_hash_table_add(cache->of_images, key);
    return fresh.picture;
}

void picture_cache_drop_stale_images(PictureCache *cache, const Scene *scene) {
    GHashTableIter iter;
    void *key = NULL;
    g_hash_table_iter_init(&iter, cache->of_images);
    while (g_hash_table_iter_next(&iter, &key, NULL)) {
        const Recording *known = g_hash_table_lookup(cache->recordings, key);
        const size_t index = scene_find(scene, GPOINTER_TO_UINT(key));
        if (known && index != SCENE_NONE && known->revision == scene_revision(scene, index))
            continue;
        g_hash_table_remove(cache->recordings, key);
        g_hash_table_iter_remove(&iter);
    }
}

Placed picture_place(Picture *own, const Scene *scene, size_t index) {
    const bool has_image = object_shows_image(scene_object(scene, index));
    if (scene_paints_plainly(scene, index, own))
        return (Placed){picture_ref(own), scene_transform(scene, index), index,
                        .has_image = has_image};
    BoxPainter recorder = recorder_new();
    scene_paint_object(scene, index, own, recorder.ref);
    return (Placed){recorder_finish(&recorder), TRANSFORM_IDENTITY, index, .has_image = has_image};
}

Placed picture_cache_place(PictureCache *cache, const Scene *scene, size_t index) {
    return picture_place(own_picture(cache, scene, index), scene, index);
}

Rect placed_bounds(const Placed *placed) {
    return transform_rect(placed->to_document, picture_bounds(placed->picture));
}

static void placed_finish(void *placed) {
    picture_unref(((Placed *)placed)->picture);
}

GArray *placed_array_new(void) {
    GArray *array = g_array_new(FALSE, FALSE, sizeof(Placed));
    g_array_set_clear_func(array, placed_finish);
    return array;
}

void placed_array_add(GArray *array, Placed placed) {
    picture_ref(placed.picture);
    g_array_append_val(array, placed);
}
