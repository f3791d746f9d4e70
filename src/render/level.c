#include "render/level.h"

#include "paint/cairo/painter.h"

static const PixelRect WHOLE_TILE = {0, 0, TILE_SIDE, TILE_SIDE};

Level level_new(GPtrArray *spare) {
    return (Level){g_array_new(FALSE, FALSE, sizeof(Tile)), spare, 0};
}

void level_finish(Level *level) {
    level_keep_only(level, RECT_NOWHERE);
    g_array_unref(level->tiles);
}

static void ensure_tile(Level *level, Point origin) {
    for (guint i = 0; i < level->tiles->len; i++)
        if (level_tile(level, i)->origin.x == origin.x &&
            level_tile(level, i)->origin.y == origin.y)
            return;
    const Tile tile = {origin, .stale = cairo_region_create_rectangle(&WHOLE_TILE),
                       .ink = RECT_NOWHERE, .is_new = true};
    g_array_append_val(level->tiles, tile);
}

void level_cover(Level *level, Rect area) {
    const Point first = {floor(area.x / TILE_SIDE) * TILE_SIDE,
                         floor(area.y / TILE_SIDE) * TILE_SIDE};
    for (int row = 0; first.y + row * TILE_SIDE < area.y + area.h; row++)
        for (int column = 0; first.x + column * TILE_SIDE < area.x + area.w; column++)
            ensure_tile(level, point_add(first, point_scale((Point){column, row}, TILE_SIDE)));
}

static void evict_where(Level *level, Rect area, bool overlaps) {
    for (guint i = level->tiles->len; i-- > 0;) {
        Tile *tile = level_tile(level, i);
        if (rect_overlaps(rect_moved(TILE_AREA, tile->origin), area) != overlaps)
            continue;
        if (tile->surface)
            g_ptr_array_add(level->spare, tile->surface);
        cairo_region_destroy(tile->stale);
        drag_cache_finish(&tile->drag_cache);
        g_array_remove_index_fast(level->tiles, i);
    }
}

void level_keep_only(Level *level, Rect area) {
    evict_where(level, area, false);
}

void level_evict(Level *level, Rect area) {
    evict_where(level, area, true);
}

/* cairo would clear it on this thread, and the workers are quicker to touch fresh memory. */
static cairo_surface_t *uncleared_surface(void) {
    static const cairo_user_data_key_t PIXELS_KEY;
    uint32_t *argb = g_new(uint32_t, (size_t)TILE_SIDE * TILE_SIDE);
    cairo_surface_t *surface = surface_of_pixels((Pixels){argb, TILE_SIDE, TILE_SIDE});
    cairo_surface_set_user_data(surface, &PIXELS_KEY, argb, g_free);
    return surface;
}

void level_give_surface(Level *level, Tile *tile) {
    if (tile->surface)
        return;
    tile->surface = level->spare->len > 0
                        ? g_ptr_array_steal_index(level->spare, level->spare->len - 1)
                        : uncleared_surface();
}

cairo_region_t *tile_stale_within(const Tile *tile, Rect area) {
    const PixelRect part = pixel_rect(rect_moved(area, point_scale(tile->origin, -1)), TILE_AREA);
    cairo_region_t *stale = cairo_region_copy(tile->stale);
    cairo_region_intersect_rectangle(stale, &part);
    return stale;
}

size_t level_stale_pixels(const Level *level, Rect area) {
    size_t count = 0;
    for (guint i = 0; i < level->tiles->len; i++) {
        cairo_region_t *stale = tile_stale_within(level_tile(level, i), area);
        count += region_pixels(stale);
        cairo_region_destroy(stale);
    }
    return count;
}
