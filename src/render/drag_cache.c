#include "render/drag_cache.h"

#include "paint/cairo/surface.h"
#include "scene/query.h"

/* With fewer still objects than this in a patch, painting them is as quick. */
enum { CROWD = 8 };

/* Filling the cache paints the whole tile, which must be quick, or as slow as only this many
 * steps. */
enum { QUICK_OBJECTS = 2000, STEPS_TO_REPAY = 16 };

void drag_cache_finish(DragCache *cache) {
    g_clear_pointer(&cache->under, picture_unref);
    g_clear_pointer(&cache->over, picture_unref);
    cache->are_made = cache->are_drafts = false;
}

/* How many of the patch's objects come before the index. */
static guint count_before(const Patch *patch, size_t index) {
    guint count = 0;
    while (patch->placed && count < patch->placed->len &&
           g_array_index(patch->placed, Placed, count).index < index)
        count++;
    return count;
}

static void keep_only(Patch *patch, IndexRange range) {
    if (!patch->placed)
        return;
    g_array_set_size(patch->placed, count_before(patch, range.end));
    g_array_remove_range(patch->placed, 0, count_before(patch, range.first));
}

static bool is_crowded(const Patch *patch, IndexRange live) {
    return count_before(patch, SIZE_MAX) - count_before(patch, live.end) +
               count_before(patch, live.first) >=
           CROWD;
}

static bool has_blend(const Patch *patch) {
    for (guint i = 0; patch->placed && i < patch->placed->len; i++)
        if (picture_blends(g_array_index(patch->placed, Placed, i).picture))
            return true;
    return false;
}

/* A highlight needs its ground, and in the dark an image decides the colours over it. */
static bool can_be_parted(const Patch *patch, const DragCacheContext *context) {
    return !has_blend(patch) && !(context->is_dark && patch_has_image(patch));
}

/* Gives the patch an image to paint into, and returns a picture of that. */
static Picture *still_of(Patch *patch, const DragCacheContext *context) {
    if (!patch->placed || patch->placed->len == 0)
        return NULL;
    const int side = context->side;
    const Pixels pixels = {g_new(uint32_t, (size_t)side * (size_t)side), side, side};
    patch->surface = surface_of_pixels(pixels);
    g_autoptr(Image) image = image_new(pixels, (ImageSource){0});
    BoxPainter recorder = recorder_new();
    paint_image(recorder.ref, image,
                transform_rect(transform_scaling(1 / context->scale, (Point){0}),
                               (Rect){patch->origin.x, patch->origin.y, side, side}));
    return recorder_finish(&recorder);
}

static void make_missing(DragCache *const *cache, const Patch *patches, size_t count,
                         const DragCacheContext *context) {
    g_autofree Patch *halves = g_new0(Patch, 2 * count);
    g_autofree DragCache **owners = g_new(DragCache *, count);
    size_t made = 0;
    for (size_t i = 0; i < count; i++) {
        const Patch whole = {.origin = patches[i].origin,
                             .area = {0, 0, context->side, context->side},
                             .is_hurried = true};
        if (cache[i]->are_made || !is_crowded(&patches[i], context->live) ||
            !can_be_parted(&patches[i], context) ||
            scene_has_more_than(context->scene, patch_reach(&whole, context->scale),
                                MAX(QUICK_OBJECTS, STEPS_TO_REPAY * patches[i].placed->len)))
            continue;
        halves[2 * made] = halves[2 * made + 1] = whole;
        owners[made++] = cache[i];
    }
    if (made == 0)
        return;
    patches_collect(halves, 2 * made, context->scene, context->pictures, context->scale);
    for (size_t i = 0; i < made; i++) {
        Patch *under = &halves[2 * i], *over = under + 1;
        if (!can_be_parted(under, context))
            continue;
        keep_only(under, (IndexRange){0, context->live.first});
        keep_only(over, (IndexRange){context->live.end, SIZE_MAX});
        *owners[i] = (DragCache){true, still_of(under, context), still_of(over, context), false};
    }
    patches_paint(halves, 2 * made, context->scale, (Backdrop){.is_dark = context->is_dark});
    for (size_t i = 0; i < 2 * made; i++) {
        owners[i / 2]->are_drafts |= halves[i].is_draft;
        cairo_surface_destroy(halves[i].surface);
    }
}

static void insert(Patch *patch, guint at, Picture *still) {
    if (still)
        g_array_insert_vals(patch->placed, at,
                            &(Placed){picture_ref(still), TRANSFORM_IDENTITY, .is_still = true}, 1);
}

void drag_cache_substitute(DragCache *const *cache, Patch *patches, size_t count,
                           const DragCacheContext *context) {
    make_missing(cache, patches, count, context);
    for (size_t i = 0; i < count; i++) {
        if (!cache[i]->are_made || !patches[i].placed ||
            (context->is_dark && patch_has_image(&patches[i])))
            continue;
        keep_only(&patches[i], context->live);
        insert(&patches[i], 0, cache[i]->under);
        insert(&patches[i], patches[i].placed->len, cache[i]->over);
    }
}
