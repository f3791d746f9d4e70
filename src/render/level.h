/* The tiles of one zoom level. Private to render/. */
#pragma once

#include "render/drag_cache.h"

enum { TILE_SIDE = 256 };
#define TILE_AREA ((Rect){0, 0, TILE_SIDE, TILE_SIDE})

typedef struct {
    Point origin;             /* in the scaled document; a multiple of the side */
    cairo_surface_t *surface; /* NULL while it is all background */
    cairo_region_t *stale;
    Rect ink;     /* outside this it is background */
    Rect painted; /* by the last update */
    DragCache drag_cache;
    bool is_new;   /* what is stale in it has never been shown */
    bool is_draft; /* it may show an SVG whose sharp pixels were not ready */
} Tile;

typedef struct {
    GArray *tiles;
    GPtrArray *spare; /* surfaces to use again, since fresh memory is slow to touch */
    double scale;     /* 0 until there are tiles */
} Level;

/* Levels may share `spare`, which is borrowed. */
Level level_new(GPtrArray *spare);
void level_finish(Level *level);

static inline Tile *level_tile(const Level *level, size_t i) {
    return &g_array_index(level->tiles, Tile, i);
}

/* Add the tiles that an area of the scaled document needs, drop those outside it, or drop those
 * that it touches. */
void level_cover(Level *level, Rect area);
void level_keep_only(Level *level, Rect area);
void level_evict(Level *level, Rect area);

/* Gives a surface to a tile that has none. Its pixels are yet to be cleared. */
void level_give_surface(Level *level, Tile *tile);

/* The stale region of the tile within `area`, for the caller to destroy. */
cairo_region_t *tile_stale_within(const Tile *tile, Rect area);

/* How many pixels of `area` are stale. */
size_t level_stale_pixels(const Level *level, Rect area);
