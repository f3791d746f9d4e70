#include "render/tiles.h"

#include "paint/cairo/painter.h"
#include "paint/image/artwork_tiles.h"
#include "render/batch.h"
#include "render/preview.h"

/* In microseconds. A change to a sharp picture has longer, since it would show torn. */
enum { TIME_TO_SHARPEN = 4000, TIME_FOR_A_BATCH = 16000, TIME_FOR_A_CHANGE = 50000 };

/* Past this many in and near the window, one rectangle around them all is less work. */
enum { MOST_DAMAGE_RECTS = 256 };

struct Tiles {
    Scene *scene;
    PictureCache *pictures;
    Backdrop backdrop;
    Level level;
    Level previous; /* to go back to and to make previews from */
    GPtrArray *spare;
    Rect shown;      /* the window, in the scaled document */
    IndexRange live; /* the objects that changed last */
    size_t painted_pixels;
    size_t stale_pixels;         /* that the window shows */
    unsigned artwork_tiles_done; /* when the drafts were painted */
};

static void surface_free(void *surface) {
    cairo_surface_destroy(surface);
}

Tiles *tiles_new(Scene *scene, Color background) {
    Tiles *tiles = g_new0(Tiles, 1);
    tiles->scene = scene;
    tiles->pictures = picture_cache_new();
    tiles->backdrop.color = background;
    tiles->spare = g_ptr_array_new_with_free_func(surface_free);
    tiles->level = level_new(tiles->spare);
    tiles->previous = level_new(tiles->spare);
    return tiles;
}

static Tile *tile_at(const Tiles *tiles, size_t i) {
    return level_tile(&tiles->level, i);
}

void tiles_free(Tiles *tiles) {
    level_finish(&tiles->level);
    level_finish(&tiles->previous);
    g_ptr_array_unref(tiles->spare);
    picture_cache_free(tiles->pictures);
    g_free(tiles);
}

static void forget(Level *level) {
    level_keep_only(level, RECT_NOWHERE);
    level->scale = 0;
}

void tiles_set_backdrop(Tiles *tiles, Backdrop backdrop) {
    if (backdrop.color != tiles->backdrop.color || backdrop.grid != tiles->backdrop.grid ||
        backdrop.is_dark != tiles->backdrop.is_dark) {
        forget(&tiles->level);
        forget(&tiles->previous);
    }
    tiles->backdrop = backdrop;
}

/* Returns whether the same objects have changed as did last time. */
static bool follow_live_range(Tiles *tiles, IndexRange changed) {
    if (changed.end == 0)
        return false;
    /* A range that stayed wider than the change would keep too much out of the drag cache. */
    if (changed.first == tiles->live.first && changed.end == tiles->live.end)
        return true;
    tiles->live = changed;
    for (guint i = 0; i < tiles->level.tiles->len; i++)
        drag_cache_finish(&tile_at(tiles, i)->drag_cache);
    return false;
}

static Rect scaled(Rect in_document, const Level *level) {
    return transform_rect(transform_scaling(level->scale, (Point){0}), in_document);
}

/* Drops the areas that touch no tile of this level, and joins the rest if they are many. */
static void thin_out(Tiles *tiles, GArray *areas) {
    const Rect held = rect_grown(tiles->shown, 2 * TILE_SIDE);
    Rect *at = (Rect *)areas->data, all = RECT_NOWHERE, near = RECT_NOWHERE;
    guint count = 0;
    for (guint i = 0; i < areas->len; i++) {
        all = rect_union(all, at[i]);
        if (rect_overlaps(scaled(at[i], &tiles->level), held))
            near = rect_union(near, at[count++] = at[i]);
    }
    if (count > MOST_DAMAGE_RECTS)
        at[0] = near;
    g_array_set_size(areas, count > MOST_DAMAGE_RECTS ? 1 : count);
    level_evict(&tiles->previous, rect_grown(scaled(all, &tiles->previous), INK_SPILL));
}

static IndexRange take_scene_damage(Tiles *tiles, cairo_region_t *damage) {
    IndexRange range;
    g_autoptr(GArray) changed = scene_take_damage(tiles->scene, &range);
    if (changed->len > 0)
        picture_cache_drop_stale_images(tiles->pictures, tiles->scene);
    if (changed->len > MOST_DAMAGE_RECTS)
        thin_out(tiles, changed);
    for (guint i = 0; i < changed->len; i++) {
        const Rect in_document = g_array_index(changed, Rect, i);
        level_evict(&tiles->previous, rect_grown(scaled(in_document, &tiles->previous), INK_SPILL));
        const Rect area = scaled(in_document, &tiles->level);
        damage_add(damage, rect_moved(area, point_scale(rect_origin(tiles->shown), -1)),
                   rect_of_size(rect_size(tiles->shown)));
        for (guint t = 0; t < tiles->level.tiles->len; t++) {
            const Tile *tile = tile_at(tiles, t);
            damage_add(tile->stale, rect_moved(area, point_scale(tile->origin, -1)), TILE_AREA);
        }
    }
    return range;
}

static Rect on_window(const Tiles *tiles, const Tile *tile, Rect part) {
    return rect_moved(part, point_sub(tile->origin, rect_origin(tiles->shown)));
}

static void use_drag_caches(Tiles *tiles, const Batch *batch) {
    g_autofree DragCache **drag_cache = g_new(DragCache *, batch->count);
    for (size_t i = 0; i < batch->count; i++)
        drag_cache[i] = &batch->tiles[i]->drag_cache;
    drag_cache_substitute(drag_cache, batch->patches, batch->count,
                          &(DragCacheContext){tiles->scene, tiles->pictures, tiles->level.scale,
                                              TILE_SIDE, tiles->live, tiles->backdrop.is_dark});
}

static void note_painted(Tiles *tiles, Tile *tile, const Patch *patch) {
    const PixelRect a = patch->area;
    tile->ink = rect_union(tile->ink, patch->ink);
    tile->painted = rect_union(tile->painted, (Rect){a.x, a.y, a.width, a.height});
    tile->is_draft |= patch->is_draft || tile->drag_cache.are_drafts;
    cairo_region_subtract_rectangle(tile->stale, &a);
    tiles->painted_pixels += (size_t)a.width * (size_t)a.height;
}

/* Patches that are not begun by the deadline stay stale, but for the first. */
static void paint_batch(Tiles *tiles, const Batch *batch, int64_t deadline) {
    g_autofree bool *was_blank = g_new(bool, batch->count);
    for (size_t i = 0; i < batch->count; i++) {
        Tile *tile = batch->tiles[i];
        Patch *patch = &batch->patches[i];
        was_blank[i] = !tile->surface;
        if (patch->placed || tiles->backdrop.grid > 0)
            level_give_surface(&tiles->level, tile);
        patch->surface = tile->surface;
        patch->is_uncleared = was_blank[i];
        patch->deadline = i > 0 ? deadline : 0;
    }
    patches_paint(batch->patches, batch->count, tiles->level.scale, tiles->backdrop);
    for (size_t i = 0; i < batch->count; i++)
        if (!batch->patches[i].is_late)
            note_painted(tiles, batch->tiles[i], &batch->patches[i]);
        else if (was_blank[i])
            g_ptr_array_add(tiles->spare, g_steal_pointer(&batch->tiles[i]->surface));
}

/* What an update has to follow. */
typedef enum {
    CHANGE_TO_SHARP, /* any edits, to a picture that was settled or has yet to be shown */
    CHANGE_TO_ROUGH, /* any edits, to one that was not */
    CHANGE_PAN,
    CHANGE_ZOOM,
} Change;

static int64_t batch_deadline(Pace pace, int64_t end) {
    const int64_t now = g_get_monotonic_time(), long_past = 1;
    if (pace == PACE_COMPLETE)
        return 0;
    return pace == PACE_RESPONSIVE ? MAX(end, now + TIME_FOR_A_BATCH) : long_past;
}

static void paint_stale(Tiles *tiles, Pace pace, Change change, bool uses_drag_cache) {
    /* A crowded zoom is answered with its preview alone, as another often follows at once. */
    const BatchSource source = {tiles->scene,
                                tiles->pictures,
                                &tiles->level,
                                tiles->shown,
                                .is_panning = change == CHANGE_PAN,
                                .is_all_or_none = change == CHANGE_ZOOM && pace != PACE_COMPLETE};
    const int64_t end =
        g_get_monotonic_time() + (change == CHANGE_TO_SHARP ? TIME_FOR_A_CHANGE : TIME_TO_SHARPEN);
    do {
        g_auto(Batch) batch = batch_next(&source);
        if (batch.count == 0)
            return;
        if (uses_drag_cache)
            use_drag_caches(tiles, &batch);
        paint_batch(tiles, &batch, batch_deadline(pace, end));
    } while (pace == PACE_COMPLETE || (pace == PACE_RESPONSIVE && g_get_monotonic_time() < end));
}

static void redo_drafts(Tiles *tiles, cairo_region_t *damage) {
    const unsigned done = artwork_tiles_done();
    for (guint i = 0; i < tiles->level.tiles->len && done != tiles->artwork_tiles_done; i++) {
        Tile *tile = tile_at(tiles, i);
        if (!tile->is_draft)
            continue;
        tile->is_draft = false;
        drag_cache_finish(&tile->drag_cache);
        damage_add(tile->stale, TILE_AREA, TILE_AREA);
        damage_add(damage, on_window(tiles, tile, TILE_AREA),
                   rect_of_size(rect_size(tiles->shown)));
    }
    tiles->artwork_tiles_done = done;
}

bool tiles_have_drafts(const Tiles *tiles) {
    for (guint i = 0; i < tiles->level.tiles->len; i++)
        if (tile_at(tiles, i)->is_draft)
            return true;
    return false;
}

bool tiles_are_settled(const Tiles *tiles) {
    return tiles->stale_pixels == 0;
}

/* A zoom in and out again ends within a rounding error of where it began. */
static bool is_level_for(const Level *level, double scale) {
    return fabs(level->scale - scale) <= 1e-14 * scale;
}

static void leave_level(Tiles *tiles) {
    level_keep_only(&tiles->level, tiles->shown);
    for (guint i = 0; i < tiles->level.tiles->len; i++) {
        Tile *tile = tile_at(tiles, i);
        drag_cache_finish(&tile->drag_cache);
        if (tile->is_draft)
            damage_add(tile->stale, TILE_AREA, TILE_AREA);
        tile->is_draft = false;
    }
    const Level leaving = tiles->level;
    tiles->level = tiles->previous;
    tiles->previous = leaving;
}

/* A level that was barely begun is dropped, so that a run of zooms previews the last sharp one. */
static void rescale(Tiles *tiles, double scale) {
    const bool is_worth_keeping =
        (double)tiles->stale_pixels < tiles->shown.w * tiles->shown.h / 2 ||
        tiles->previous.scale == 0;
    if (is_worth_keeping || is_level_for(&tiles->previous, scale))
        leave_level(tiles);
    if (!is_level_for(&tiles->level, scale))
        forget(&tiles->level);
    tiles->level.scale = scale;
}

static Change change_to(const Tiles *tiles, double scale, Rect shown) {
    if (tiles->level.scale == 0)
        return CHANGE_TO_SHARP;
    if (tiles->level.scale != scale)
        return CHANGE_ZOOM;
    if (shown.x != tiles->shown.x || shown.y != tiles->shown.y)
        return CHANGE_PAN;
    return tiles_are_settled(tiles) ? CHANGE_TO_SHARP : CHANGE_TO_ROUGH;
}

static Change follow_view(Tiles *tiles, const View *view, cairo_region_t *damage) {
    const Rect window = view_pixel_area(view), shown = rect_moved(window, view_pixel_origin(view));
    const double scale = view->zoom * view->scale;
    const Change change = change_to(tiles, scale, shown);
    if (scale == tiles->level.scale && rect_equal(shown, tiles->shown))
        return change;
    if (scale != tiles->level.scale)
        rescale(tiles, scale);
    tiles->shown = shown;
    level_keep_only(&tiles->level, rect_grown(shown, TILE_SIDE / 2.0));
    level_cover(&tiles->level, shown);
    damage_add(damage, window, window);
    return change;
}

void tiles_update(Tiles *tiles, const View *view, Pace pace, cairo_region_t *damage) {
    const bool was_settled = tiles_are_settled(tiles);
    const Change change = follow_view(tiles, view, damage);
    redo_drafts(tiles, damage);
    const bool is_repeat = follow_live_range(tiles, take_scene_damage(tiles, damage));
    tiles->painted_pixels = 0;
    for (guint i = 0; i < tiles->level.tiles->len; i++)
        tile_at(tiles, i)->painted = RECT_NOWHERE;
    paint_stale(tiles, pace, change, is_repeat && was_settled && change != CHANGE_ZOOM);
    preview_new_tiles(&tiles->level, tiles->shown, &tiles->previous, tiles->backdrop.color);
    if (!was_settled)
        tiles_add_painted(tiles, damage);
    tiles->stale_pixels = level_stale_pixels(&tiles->level, tiles->shown);
}

void tiles_show(const Tiles *tiles, cairo_t *cr) {
    const bool is_opaque = color_is_opaque(tiles->backdrop.color);
    Point from, to;
    cairo_clip_extents(cr, &from.x, &from.y, &to.x, &to.y);
    cairo_set_operator(cr, is_opaque ? CAIRO_OPERATOR_SOURCE : CAIRO_OPERATOR_OVER);
    for (guint i = 0; i < tiles->level.tiles->len; i++) {
        const Tile *tile = tile_at(tiles, i);
        const Point at = point_sub(tile->origin, rect_origin(tiles->shown));
        const Rect wanted =
            rect_intersection(TILE_AREA, rect_between(point_sub(from, at), point_sub(to, at)));
        const PixelRect part = pixel_rect(is_opaque ? TILE_AREA : tile->ink, wanted);
        if (part.width == 0)
            continue;
        if (tile->surface)
            cairo_set_source_surface(cr, tile->surface, at.x, at.y);
        else
            set_source_color(cr, tiles->backdrop.color);
        cairo_rectangle(cr, at.x + part.x, at.y + part.y, part.width, part.height);
        cairo_fill(cr);
    }
}

size_t tiles_painted_pixels(const Tiles *tiles) {
    return tiles->painted_pixels;
}

void tiles_add_painted(const Tiles *tiles, cairo_region_t *region) {
    for (guint i = 0; i < tiles->level.tiles->len; i++) {
        const Tile *tile = tile_at(tiles, i);
        const PixelRect area = pixel_rect(on_window(tiles, tile, tile->painted),
                                          rect_of_size(rect_size(tiles->shown)));
        if (tile->surface)
            cairo_region_union_rectangle(region, &area);
    }
}

TileUse tiles_use(const Tiles *tiles) {
    GArray *facts = g_array_new(FALSE, FALSE, sizeof(TileFact));
    size_t surfaces = tiles->spare->len;
    for (guint i = 0; i < tiles->level.tiles->len; i++) {
        const Tile *tile = tile_at(tiles, i);
        const TileState state = rect_is_nowhere(tile->painted) ? TILE_REUSED : TILE_DRAWN;
        const TileFact fact = {on_window(tiles, tile, TILE_AREA),
                               tile->surface ? state : TILE_BLANK};
        g_array_append_val(facts, fact);
        surfaces += tile->surface != NULL;
    }
    for (guint i = 0; i < tiles->previous.tiles->len; i++)
        surfaces += level_tile(&tiles->previous, i)->surface != NULL;
    return (TileUse){facts, surfaces * TILE_SIDE * TILE_SIDE * sizeof(uint32_t),
                     picture_cache_count(tiles->pictures), tiles->painted_pixels};
}
