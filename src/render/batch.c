#include "render/batch.h"

#include "render/workers.h"
#include "scene/query.h"

enum { OBJECTS_PER_WORKER = 600, MOST_IN_A_PATCH = 1200 };

/* In pixels. Smaller patches would share too many of their objects with their neighbours. */
enum { SMALLEST_SIDE = 32 };

typedef struct {
    Tile *tile;
    PixelRect around, first; /* all that is stale and shown of it, and the top left part of that */
    size_t pixels;           /* that are stale; SIZE_MAX if all that is shown of it is */
    double distance;         /* from the middle of the view */
} Need;

/* Edits, and tiles that are nearly done, come first. The rest go from the middle outward. */
static int compare_needs(const void *first, const void *second) {
    const Need *a = first, *b = second;
    return a->pixels != b->pixels ? (a->pixels > b->pixels) - (a->pixels < b->pixels)
                                  : (a->distance > b->distance) - (a->distance < b->distance);
}

static GArray *find_needs(const BatchSource *source) {
    GArray *needs = g_array_new(FALSE, FALSE, sizeof(Need));
    for (guint i = 0; i < source->level->tiles->len; i++) {
        Tile *tile = level_tile(source->level, i);
        cairo_region_t *stale = tile_stale_within(tile, source->shown);
        Need need = {tile, .first = region_first(stale), .pixels = region_pixels(stale),
                     .distance = point_distance(rect_center(rect_moved(TILE_AREA, tile->origin)),
                                                rect_center(source->shown))};
        cairo_region_get_extents(stale, &need.around);
        cairo_region_destroy(stale);
        if (need.pixels == 0)
            continue;
        const Rect seen = rect_intersection(rect_moved(TILE_AREA, tile->origin), source->shown);
        need.pixels = (double)need.pixels < seen.w * seen.h ? need.pixels : SIZE_MAX;
        g_array_append_val(needs, need);
    }
    return needs;
}

static Patch patch_of(const Tile *tile, PixelRect area) {
    return (Patch){.origin = tile->origin, .area = area, .is_hurried = true};
}

static size_t batch_size(void) {
    return (size_t)OBJECTS_PER_WORKER * workers_count();
}

static bool take_all(Batch *batch, const BatchSource *source, const GArray *needs) {
    Rect reach = RECT_NOWHERE;
    for (guint i = 0; i < needs->len; i++) {
        Need need = g_array_index(needs, Need, i);
        if (source->is_panning) /* which will soon uncover the rest of the tile */
            cairo_region_get_extents(need.tile->stale, &need.around);
        batch->tiles[i] = need.tile;
        batch->patches[i] = patch_of(need.tile, need.around);
        reach = rect_union(reach, patch_reach(&batch->patches[i], source->level->scale));
    }
    if (scene_has_more_than(source->scene, reach, batch_size()))
        return false;
    batch->count = needs->len;
    patches_collect(batch->patches, batch->count, source->scene, source->pictures,
                    source->level->scale);
    return true;
}

static bool is_too_full(const Patch *patch, const BatchSource *source) {
    return MAX(patch->area.width, patch->area.height) > SMALLEST_SIDE &&
           scene_has_more_than(source->scene, patch_reach(patch, source->level->scale),
                               MOST_IN_A_PATCH);
}

static Patch first_piece(const Need *need, const BatchSource *source) {
    Patch patch = patch_of(need->tile, need->around);
    if (!is_too_full(&patch, source))
        return patch;
    patch.area = need->first;
    while (is_too_full(&patch, source)) {
        int *longer = patch.area.width > patch.area.height ? &patch.area.width : &patch.area.height;
        *longer = (*longer + 1) / 2;
    }
    return patch;
}

static void take_some(Batch *batch, const BatchSource *source, GArray *needs) {
    g_array_sort(needs, compare_needs);
    for (size_t objects = 0; batch->count < needs->len && objects < batch_size(); batch->count++) {
        const Need *need = &g_array_index(needs, Need, batch->count);
        Patch *patch = &batch->patches[batch->count];
        batch->tiles[batch->count] = need->tile;
        *patch = first_piece(need, source);
        patches_collect(patch, 1, source->scene, source->pictures, source->level->scale);
        /* One that is full counts as a worker's share, so that every worker gets a patch. */
        objects += patch->placed ? MIN(patch->placed->len, OBJECTS_PER_WORKER) : 0;
    }
}

Batch batch_next(const BatchSource *source) {
    g_autoptr(GArray) needs = find_needs(source);
    Batch batch = {0, g_new(Patch, needs->len), g_new(Tile *, needs->len)};
    if (needs->len > 0 && !take_all(&batch, source, needs) && !source->is_all_or_none)
        take_some(&batch, source, needs);
    return batch;
}

void batch_finish(Batch *batch) {
    g_free(batch->patches);
    g_free(batch->tiles);
}
