#include "render/tiles.h"

#include "paint/cairo_painter.h"
#include "paint/sheets.h"
#include "render/stills.h"

enum { TILE_SIDE = 256 };
static const Rect TILE_AREA = {0, 0, TILE_SIDE, TILE_SIDE};

typedef struct {
    Point origin;             /* in the scaled document; a multiple of the side */
    cairo_surface_t *surface; /* NULL while it is all background */
    cairo_region_t *stale;
    Rect ink;          /* outside this it is background */
    PixelRect painted; /* by the last update */
    Stills stills;
    bool is_draft; /* it may show an SVG whose sharp pixels were not ready */
} Tile;

struct Tiles {
    Scene *scene;
    PictureCache *pictures;
    Backdrop backdrop;
    GArray *tiles;
    GPtrArray *spare; /* surfaces to use again, since fresh memory is slow to touch */
    double scale;     /* 0 until there are tiles */
    Rect shown;       /* the window, in the scaled document */
    IndexRange live;  /* the objects that changed last */
    size_t painted_pixels;
    unsigned sheets_done; /* when the drafts were painted */
};

static void surface_free(void *surface) {
    cairo_surface_destroy(surface);
}

Tiles *tiles_new(Scene *scene, Color background) {
    Tiles *tiles = g_new0(Tiles, 1);
    tiles->scene = scene;
    tiles->pictures = picture_cache_new();
    tiles->backdrop.color = background;
    tiles->tiles = g_array_new(FALSE, FALSE, sizeof(Tile));
    tiles->spare = g_ptr_array_new_with_free_func(surface_free);
    return tiles;
}

static Tile *tile_at(const Tiles *tiles, size_t i) {
    return &g_array_index(tiles->tiles, Tile, i);
}

static void evict_outside(Tiles *tiles, Rect kept) {
    for (guint i = tiles->tiles->len; i-- > 0;) {
        Tile *tile = tile_at(tiles, i);
        if (rect_overlaps(rect_moved(TILE_AREA, tile->origin), kept))
            continue;
        if (tile->surface)
            g_ptr_array_add(tiles->spare, tile->surface);
        cairo_region_destroy(tile->stale);
        stills_finish(&tile->stills);
        g_array_remove_index_fast(tiles->tiles, i);
    }
}

void tiles_free(Tiles *tiles) {
    evict_outside(tiles, RECT_NOWHERE);
    g_array_unref(tiles->tiles);
    g_ptr_array_unref(tiles->spare);
    picture_cache_free(tiles->pictures);
    g_free(tiles);
}

void tiles_set_backdrop(Tiles *tiles, Backdrop backdrop) {
    if (backdrop.color != tiles->backdrop.color || backdrop.grid != tiles->backdrop.grid)
        tiles->scale = 0;
    tiles->backdrop = backdrop;
}

Rect view_pixel_area(const View *view) {
    return (Rect){0, 0, round(view->size.w * view->scale), round(view->size.h * view->scale)};
}

void damage_add(cairo_region_t *damage, Rect area, Rect limit) {
    const PixelRect pixels = pixel_rect(rect_grown(area, INK_SPILL), limit);
    if (pixels.width > 0)
        cairo_region_union_rectangle(damage, &pixels);
}

/* Returns whether the same objects have changed as did last time. */
static bool follow_live_range(Tiles *tiles, IndexRange changed) {
    if (changed.end == 0)
        return false;
    /* A range that stayed wider than the change would keep too much out of the stills. */
    if (changed.first == tiles->live.first && changed.end == tiles->live.end)
        return true;
    tiles->live = changed;
    for (guint i = 0; i < tiles->tiles->len; i++)
        stills_finish(&tile_at(tiles, i)->stills);
    return false;
}

static IndexRange take_scene_damage(Tiles *tiles, cairo_region_t *damage) {
    IndexRange range;
    g_autoptr(GArray) changed = scene_take_damage(tiles->scene, &range);
    for (guint i = 0; i < changed->len; i++) {
        const Rect area = transform_rect(transform_scaling(tiles->scale, (Point){0}),
                                         g_array_index(changed, Rect, i));
        damage_add(damage, rect_moved(area, point_scale(rect_origin(tiles->shown), -1)),
                   rect_of_size(rect_size(tiles->shown)));
        for (guint t = 0; t < tiles->tiles->len; t++) {
            const Tile *tile = tile_at(tiles, t);
            damage_add(tile->stale, rect_moved(area, point_scale(tile->origin, -1)), TILE_AREA);
        }
    }
    return range;
}

static void ensure_tile(Tiles *tiles, Point origin) {
    for (guint i = 0; i < tiles->tiles->len; i++)
        if (tile_at(tiles, i)->origin.x == origin.x && tile_at(tiles, i)->origin.y == origin.y)
            return;
    const PixelRect whole = {0, 0, TILE_SIDE, TILE_SIDE};
    const Tile tile = {origin, .stale = cairo_region_create_rectangle(&whole), .ink = RECT_NOWHERE};
    g_array_append_val(tiles->tiles, tile);
}

static void ensure_shown_tiles(Tiles *tiles) {
    const Rect shown = tiles->shown;
    const Point first = {floor(shown.x / TILE_SIDE) * TILE_SIDE,
                         floor(shown.y / TILE_SIDE) * TILE_SIDE};
    for (int row = 0; first.y + row * TILE_SIDE < shown.y + shown.h; row++)
        for (int column = 0; first.x + column * TILE_SIDE < shown.x + shown.w; column++)
            ensure_tile(tiles, point_add(first, point_scale((Point){column, row}, TILE_SIDE)));
}

/* What to paint of the tile now. A pan that uncovers some of it will soon uncover the rest. */
static PixelRect area_to_paint(const Tiles *tiles, const Tile *tile, bool is_panning) {
    const PixelRect seen =
        pixel_rect(rect_moved(tiles->shown, point_scale(tile->origin, -1)), TILE_AREA);
    cairo_region_t *wanted = cairo_region_copy(tile->stale);
    cairo_region_intersect_rectangle(wanted, &seen);
    PixelRect area = {0};
    if (!cairo_region_is_empty(wanted))
        cairo_region_get_extents(is_panning ? tile->stale : wanted, &area);
    cairo_region_destroy(wanted);
    return area;
}

/* Gives a tile that was all background a surface that says so. */
static cairo_surface_t *blank_surface(Tiles *tiles, const Tile *tile) {
    cairo_surface_t *surface =
        tiles->spare->len > 0
            ? g_ptr_array_steal_index(tiles->spare, tiles->spare->len - 1)
            : cairo_image_surface_create(CAIRO_FORMAT_ARGB32, TILE_SIDE, TILE_SIDE);
    const PixelRect whole = {0, 0, TILE_SIDE, TILE_SIDE};
    if (cairo_region_contains_rectangle(tile->stale, &whole) != CAIRO_REGION_OVERLAP_IN)
        fill_pixels(surface, whole, tiles->backdrop.color);
    return surface;
}

static void paint_stale(Tiles *tiles, bool is_panning, bool is_repeat) {
    g_autofree Stills **stills = g_new(Stills *, tiles->tiles->len);
    g_autofree Patch *patches = g_new0(Patch, tiles->tiles->len);
    g_autofree Tile **owners = g_new(Tile *, tiles->tiles->len);
    size_t count = 0;
    for (guint i = 0; i < tiles->tiles->len; i++) {
        owners[count] = tile_at(tiles, i);
        stills[count] = &owners[count]->stills;
        patches[count].is_hurried = true;
        patches[count].origin = owners[count]->origin;
        patches[count].area = area_to_paint(tiles, owners[count], is_panning);
        owners[count]->painted = patches[count].area;
        count += patches[count].area.width > 0;
    }
    tiles->painted_pixels = 0;
    if (count == 0)
        return;
    patches_collect(patches, count, tiles->scene, tiles->pictures, tiles->scale);
    if (is_repeat)
        stills_substitute(
            stills, patches, count,
            &(StillsContext){tiles->scene, tiles->pictures, tiles->scale, TILE_SIDE, tiles->live});
    for (size_t i = 0; i < count; i++) {
        Tile *tile = owners[i];
        if (!tile->surface && (patches[i].placed || tiles->backdrop.grid > 0))
            tile->surface = blank_surface(tiles, tile);
        patches[i].surface = tile->surface;
        tile->ink = rect_union(tile->ink, patches[i].ink);
        cairo_region_subtract_rectangle(tile->stale, &patches[i].area);
        tiles->painted_pixels += (size_t)patches[i].area.width * (size_t)patches[i].area.height;
    }
    patches_paint(patches, count, tiles->scale, tiles->backdrop);
    for (size_t i = 0; i < count; i++)
        owners[i]->is_draft |= patches[i].is_draft || stills[i]->are_drafts;
}

static Rect on_window(const Tiles *tiles, const Tile *tile, Rect part) {
    return rect_moved(part, point_sub(tile->origin, rect_origin(tiles->shown)));
}

static void redo_drafts(Tiles *tiles, cairo_region_t *damage) {
    const unsigned done = sheets_done();
    for (guint i = 0; i < tiles->tiles->len && done != tiles->sheets_done; i++) {
        Tile *tile = tile_at(tiles, i);
        if (!tile->is_draft)
            continue;
        tile->is_draft = false;
        stills_finish(&tile->stills);
        damage_add(tile->stale, TILE_AREA, TILE_AREA);
        damage_add(damage, on_window(tiles, tile, TILE_AREA),
                   rect_of_size(rect_size(tiles->shown)));
    }
    tiles->sheets_done = done;
}

bool tiles_have_drafts(const Tiles *tiles) {
    for (guint i = 0; i < tiles->tiles->len; i++)
        if (tile_at(tiles, i)->is_draft)
            return true;
    return false;
}

void tiles_update(Tiles *tiles, const View *view, cairo_region_t *damage) {
    const Rect window = view_pixel_area(view), shown = rect_moved(window, view_pixel_origin(view));
    const bool is_rescaled = view->zoom * view->scale != tiles->scale;
    const bool has_moved = !rect_equal(shown, tiles->shown);
    tiles->scale = view->zoom * view->scale;
    tiles->shown = shown;
    evict_outside(tiles, is_rescaled ? RECT_NOWHERE : rect_grown(shown, TILE_SIDE / 2.0));
    if (is_rescaled || has_moved) {
        damage_add(damage, window, window);
        ensure_shown_tiles(tiles);
    }
    redo_drafts(tiles, damage);
    const bool is_repeat = follow_live_range(tiles, take_scene_damage(tiles, damage));
    paint_stale(tiles, has_moved && !is_rescaled, is_repeat && !is_rescaled);
}

void tiles_show(const Tiles *tiles, cairo_t *cr) {
    const bool is_opaque = color_is_opaque(tiles->backdrop.color);
    Point from, to;
    cairo_clip_extents(cr, &from.x, &from.y, &to.x, &to.y);
    cairo_set_operator(cr, is_opaque ? CAIRO_OPERATOR_SOURCE : CAIRO_OPERATOR_OVER);
    for (guint i = 0; i < tiles->tiles->len; i++) {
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
    for (guint i = 0; i < tiles->tiles->len; i++) {
        const Tile *tile = tile_at(tiles, i);
        const PixelRect a = tile->painted;
        const PixelRect area =
            pixel_rect(on_window(tiles, tile, (Rect){a.x, a.y, a.width, a.height}),
                       rect_of_size(rect_size(tiles->shown)));
        if (tile->surface)
            cairo_region_union_rectangle(region, &area);
    }
}

TileUse tiles_use(const Tiles *tiles) {
    GArray *facts = g_array_new(FALSE, FALSE, sizeof(TileFact));
    size_t surfaces = tiles->spare->len;
    for (guint i = 0; i < tiles->tiles->len; i++) {
        const Tile *tile = tile_at(tiles, i);
        const TileState state = tile->painted.width > 0 ? TILE_DRAWN : TILE_REUSED;
        const TileFact fact = {on_window(tiles, tile, TILE_AREA),
                               tile->surface ? state : TILE_BLANK};
        g_array_append_val(facts, fact);
        surfaces += tile->surface != NULL;
    }
    return (TileUse){facts, surfaces * TILE_SIDE * TILE_SIDE * sizeof(uint32_t),
                     picture_cache_count(tiles->pictures), tiles->painted_pixels};
}
