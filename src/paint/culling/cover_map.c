#include "paint/culling/cover_map.h"

#include "paint/path_reach.h"

/* In points. */
enum { SIDE = 128 };

/* Tiles that are this many apart take turns in one place. */
enum { SPAN = 16 };

/* A fill is tested in squares of this side at most, and only so many. */
enum { LARGEST_SQUARE = 16, MOST_SQUARES = 20000 };

typedef struct {
    Rect cells;
    Mask mask;
} Tile;

struct CoverMap {
    Cover cover;
    Tile *tiles[SPAN][SPAN];
};

CoverMap *cover_map_new(Cover cover) {
    CoverMap *map = g_new0(CoverMap, 1);
    map->cover = cover;
    return map;
}

static void tile_free(Tile *tile) {
    mask_finish(&tile->mask);
    g_free(tile);
}

void cover_map_free(CoverMap *map) {
    for (size_t y = 0; y < SPAN; y++)
        for (size_t x = 0; x < SPAN; x++)
            g_clear_pointer(&map->tiles[y][x], tile_free);
    g_free(map);
}

static const Tile *tile_at(CoverMap *map, double column, double row) {
    Tile **tile = &map->tiles[(size_t)lround(row) % SPAN][(size_t)lround(column) % SPAN];
    const Rect cells = {column * SIDE, row * SIDE, SIDE, SIDE};
    if (*tile && rect_equal((*tile)->cells, cells))
        return *tile;
    g_clear_pointer(tile, tile_free);
    *tile = g_new(Tile, 1);
    **tile = (Tile){
        cells, cover_mask(map->cover, cells, transform_scaling(1 / POINTS_PER_UNIT, (Point){0}))};
    return *tile;
}

bool cover_map_hides(CoverMap *map, Rect area) {
    const Rect cells =
        rect_rounded_out(transform_rect(transform_scaling(POINTS_PER_UNIT, (Point){0}), area));
    const Rect tiles =
        rect_rounded_out(transform_rect(transform_scaling(1.0 / SIDE, (Point){0}), cells));
    for (int y = 0; y < tiles.h; y++)
        for (int x = 0; x < tiles.w; x++) {
            const Tile *tile = tile_at(map, tiles.x + x, tiles.y + y);
            if (!mask_covers(&tile->mask, rect_moved(rect_intersection(cells, tile->cells),
                                                     point_scale(rect_origin(tile->cells), -1))))
                return false;
        }
    return tiles.w > 0 && tiles.h > 0;
}

Coverage cover_map_glance(const CoverMap *map, Rect area) {
    const Size size = {1, 1};
    g_auto(Mask) mask = cover_mask(map->cover, rect_of_size(size), transform_onto(size, area));
    return mask.is_all_covered        ? COVERED_WHOLLY
           : mask_is_untouched(&mask) ? COVERED_NOWHERE
                                      : COVERED_PERHAPS;
}

typedef struct {
    CoverMap *map;
    const Path *path;
    double margin;
    int squares;
} Sweep;

static bool hides_within(Sweep *sweep, Rect area) {
    if (++sweep->squares > MOST_SQUARES)
        return false;
    if (!path_reaches(sweep->path, true, area))
        return true;
    const Rect near = rect_grown(area, sweep->margin);
    const double side = MAX(area.w, area.h);
    if (side <= LARGEST_SQUARE ? cover_map_hides(sweep->map, near)
                               : cover_map_glance(sweep->map, near) == COVERED_WHOLLY)
        return true;
    const Point step = area.w > area.h ? (Point){area.w / 2, 0} : (Point){0, area.h / 2};
    const Rect half = {area.x, area.y, area.w - step.x, area.h - step.y};
    return side > sweep->margin && hides_within(sweep, half) &&
           hides_within(sweep, rect_moved(half, step));
}

bool cover_map_hides_fill(CoverMap *map, const Path *path, double margin) {
    return hides_within(&(Sweep){map, path, margin, 0}, path_bounds(path));
}
