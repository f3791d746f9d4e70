#include "paint/culling/depth_map.h"

#include <string.h>

/* That many tiles take 64 MiB. */
enum { SIDE = 128, MOST_TILES = 1024, BLOCK = 8, BLOCKS = SIDE / BLOCK };

typedef struct {
    Point corner;                   /* in points */
    uint32_t depths[SIDE * SIDE];   /* 0 where even the lowest layer shows */
    uint32_t least[BLOCKS][BLOCKS]; /* of the depths in each square block */
} Tile;

struct DepthMap {
    Pile pile;
    double density, fading;
    GHashTable *tiles; /* a set */
    const Tile *last;  /* that was asked about, or NULL */
};

static guint hash_corner(const void *key) {
    const Point *corner = key;
    return (guint)((guint64)(gint64)(corner->x / SIDE) * 7919 +
                   (guint64)(gint64)(corner->y / SIDE));
}

static gboolean corners_equal(const void *a, const void *b) {
    const Point *first = a, *second = b;
    return first->x == second->x && first->y == second->y;
}

DepthMap *depth_map_new(Pile pile, double density, double fading) {
    const DepthMap map = {pile, density, fading,
                          g_hash_table_new_full(hash_corner, corners_equal, g_free, NULL), NULL};
    return g_memdup2(&map, sizeof map);
}

void depth_map_free(DepthMap *map) {
    g_hash_table_unref(map->tiles);
    g_free(map);
}

/* A tile that is being made. */
typedef struct {
    Tile *tile;
    guint8 is_open[SIDE * SIDE];
    int open;
} Sounding;

/* It has no branches, so that it is vectorized. */
static void find_closing(guint8 *restrict is_closing, guint8 *restrict is_open,
                         const guint8 *restrict opacities, guint8 threshold) {
    for (int x = 0; x < SIDE; x++) {
        is_closing[x] = is_open[x] & (opacities[x] >= threshold);
        is_open[x] ^= is_closing[x];
    }
}

static void close_points(Sounding *sounding, const Mask *mask, Rect cells, uint32_t layer) {
    const guint8 threshold = mask_threshold(mask);
    mask_flush(mask);
    /* Rows of this length have no padding. */
    const guint8 *opacities = mask_row(mask, 0);
    for (ptrdiff_t y = (int)cells.y, end = (int)(cells.y + cells.h); y < end; y++) {
        guint8 is_closing[SIDE];
        find_closing(is_closing, sounding->is_open + y * SIDE, opacities + y * SIDE, threshold);
        const guint8 *first = memchr(is_closing, true, SIDE);
        for (ptrdiff_t x = first ? first - is_closing : SIDE; x < SIDE; x++)
            if (is_closing[x]) {
                sounding->tile->depths[y * SIDE + x] = layer;
                sounding->open--;
            }
    }
}

static bool has_open_point(const Sounding *sounding, Rect cells) {
    for (ptrdiff_t y = (int)cells.y, end = (int)(cells.y + cells.h); y < end; y++)
        if (memchr(sounding->is_open + y * SIDE + (int)cells.x, true, (size_t)cells.w))
            return true;
    return false;
}

static void find_least(Tile *tile) {
    memset(tile->least, 0xff, sizeof tile->least);
    for (int row = 0; row < BLOCKS; row++) {
        uint32_t columns[SIDE];
        memset(columns, 0xff, sizeof columns);
        for (int y = row * BLOCK; y < (row + 1) * BLOCK; y++)
            for (int x = 0; x < SIDE; x++)
                columns[x] = MIN(columns[x], tile->depths[y * SIDE + x]);
        for (int x = 0; x < SIDE; x++)
            tile->least[row][x / BLOCK] = MIN(tile->least[row][x / BLOCK], columns[x]);
    }
}

static Tile *tile_new(const DepthMap *map, Point corner) {
    Sounding sounding = {g_new0(Tile, 1), .open = SIDE * SIDE};
    memset(sounding.is_open, true, sizeof sounding.is_open);
    sounding.tile->corner = corner;
    g_auto(Mask) mask = {transform_scaling(map->density, point_scale(corner, -1)), SIDE, SIDE,
                         .fading = map->fading};
    const Rect area = mask_area(&mask);
    g_autoptr(GArray) layers = map->pile.within(map->pile.data, area);
    for (guint i = layers->len; i-- > 0 && sounding.open > 0;) {
        const size_t layer = g_array_index(layers, size_t, i);
        const Rect bounds = map->pile.bounds(map->pile.data, layer, area);
        const Rect cells =
            rect_intersection(rect_rounded_out(rect_grown(transform_rect(mask.to_grid, bounds), 1)),
                              (Rect){0, 0, SIDE, SIDE});
        if (!(cells.w > 0 && cells.h > 0) || !has_open_point(&sounding, cells))
            continue;
        map->pile.paint(map->pile.data, layer, &mask);
        close_points(&sounding, &mask, cells, (uint32_t)layer);
    }
    find_least(sounding.tile);
    return sounding.tile;
}

static const Tile *tile_at(DepthMap *map, Point corner) {
    Tile *tile = g_hash_table_lookup(map->tiles, &corner);
    if (tile)
        return tile;
    if (g_hash_table_size(map->tiles) == MOST_TILES)
        g_hash_table_remove_all(map->tiles);
    tile = tile_new(map, corner);
    g_hash_table_add(map->tiles, tile);
    return tile;
}

static bool is_within(const Tile *tile, Point at) {
    const Point own = point_sub(at, tile->corner);
    return own.x >= 0 && own.x < SIDE && own.y >= 0 && own.y < SIDE;
}

/* Makes the last tile the one that holds the point. Returns false if that is too far out. */
static inline bool turn_to(DepthMap *map, Point at) {
    if (map->last && is_within(map->last, at))
        return true;
    if (!(fabs(at.x) + fabs(at.y) < 1e15))
        return false;
    map->last = tile_at(map, (Point){floor(at.x / SIDE) * SIDE, floor(at.y / SIDE) * SIDE});
    return true;
}

static bool is_buried(void *data, size_t layer, Point point) {
    DepthMap *map = data;
    const Point at = point_scale(point, map->density);
    if (!turn_to(map, at))
        return false;
    const Point own = point_sub(at, map->last->corner);
    return map->last->depths[MIN((int)own.y, SIDE - 1) * SIDE + MIN((int)own.x, SIDE - 1)] > layer;
}

static bool is_surely_buried(void *data, size_t layer, Rect area) {
    DepthMap *map = data;
    const Rect blocks =
        rect_rounded_out(transform_rect(transform_scaling(map->density / BLOCK, (Point){0}), area));
    for (int y = 0; y < blocks.h; y++)
        for (int x = 0; x < blocks.w; x++) {
            const Point at = {(blocks.x + x) * BLOCK, (blocks.y + y) * BLOCK};
            if (!turn_to(map, at))
                return false;
            const Point own = point_sub(at, map->last->corner);
            if (map->last->least[(int)own.y / BLOCK][(int)own.x / BLOCK] <= layer)
                return false;
        }
    return blocks.w > 0 && blocks.h > 0;
}

Probe depth_map_probe(DepthMap *map, size_t number) {
    return (Probe){map, number, is_buried, is_surely_buried};
}
