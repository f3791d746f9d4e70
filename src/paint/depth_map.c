#include "paint/depth_map.h"

/* That many tiles take 64 MiB. */
enum { SIDE = 128, MOST_TILES = 1024 };

typedef struct {
    Point corner;                 /* in points */
    uint32_t depths[SIDE * SIDE]; /* 0 where even the lowest layer shows */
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

/* Gives how many points are still open. It has no branches, so that it is vectorized. */
static uint32_t close_row(uint32_t *restrict depths, const guint8 *restrict opacities,
                          guint8 threshold, uint32_t layer) {
    uint32_t open = 0;
    for (int x = 0; x < SIDE; x++) {
        depths[x] |= layer & -(uint32_t)((depths[x] == 0) & (opacities[x] >= threshold));
        open += depths[x] == 0;
    }
    return open;
}

static bool close_points(Tile *tile, const Mask *mask, uint32_t layer) {
    const guint8 threshold = mask_threshold(mask);
    uint32_t open = 0;
    mask_flush(mask);
    for (int y = 0; y < SIDE; y++)
        open += close_row(tile->depths + (ptrdiff_t)y * SIDE, mask_row(mask, y), threshold, layer);
    return open == 0;
}

static Tile *tile_new(const DepthMap *map, Point corner) {
    Tile *tile = g_new0(Tile, 1);
    tile->corner = corner;
    g_auto(Mask) mask = {transform_scaling(map->density, point_scale(corner, -1)), SIDE, SIDE,
                         .fading = map->fading};
    g_autoptr(GArray) layers = map->pile.within(map->pile.data, mask_area(&mask));
    for (guint i = layers->len; i-- > 0;) {
        const size_t layer = g_array_index(layers, size_t, i);
        map->pile.paint(map->pile.data, layer, &mask);
        if (close_points(tile, &mask, (uint32_t)layer))
            break;
    }
    return tile;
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

static bool is_buried(void *data, size_t layer, Point point) {
    DepthMap *map = data;
    const Point at = point_scale(point, map->density);
    if (!map->last || !is_within(map->last, at)) {
        if (!(fabs(at.x) + fabs(at.y) < 1e15))
            return false;
        map->last = tile_at(map, (Point){floor(at.x / SIDE) * SIDE, floor(at.y / SIDE) * SIDE});
    }
    const Point own = point_sub(at, map->last->corner);
    return map->last->depths[MIN((int)own.y, SIDE - 1) * SIDE + MIN((int)own.x, SIDE - 1)] > layer;
}

Probe depth_map_probe(DepthMap *map, size_t number) {
    return (Probe){map, number, is_buried};
}
