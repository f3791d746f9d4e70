#include "render/preview.h"

#include "paint/cairo/painter.h"
#include "render/workers.h"

/* Enlarged further than this, a pixel says nothing, and cairo's fixed point runs out. */
static const double LARGEST_RATIO = 64;

typedef struct {
    const GPtrArray *tiles;
    const Level *source;
    double ratio;
    Color background;
} PreviewJob;

/* Where a tile of the source lies in `tile`. */
static Rect place_in(const Tile *tile, const Tile *source, double ratio) {
    return transform_rect(transform_scaling(ratio, point_scale(tile->origin, -1)),
                          rect_moved(TILE_AREA, source->origin));
}

/* Through a surface of its own, since cairo changes one that it reads. */
static void paint_scaled(cairo_t *cr, cairo_surface_t *pixels, Rect place) {
    const PixelRect part = pixel_rect(place, TILE_AREA);
    if (part.width == 0)
        return;
    cairo_surface_t *own = surface_sharing(pixels);
    cairo_save(cr);
    cairo_rectangle(cr, part.x, part.y, part.width, part.height);
    cairo_translate(cr, place.x, place.y);
    cairo_scale(cr, place.w / TILE_SIDE, place.h / TILE_SIDE);
    cairo_set_source_surface(cr, own, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_fill(cr);
    cairo_restore(cr);
    cairo_surface_destroy(own);
}

static void preview_tile(const void *self, size_t part) {
    const PreviewJob *job = self;
    const Tile *tile = g_ptr_array_index(job->tiles, part);
    cairo_t *cr = cairo_create(tile->surface);
    clip_to_region(cr, tile->stale);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    set_source_color(cr, job->background);
    cairo_paint(cr);
    for (guint i = 0; i < job->source->tiles->len; i++) {
        const Tile *from = level_tile(job->source, i);
        if (from->surface)
            paint_scaled(cr, from->surface, place_in(tile, from, job->ratio));
    }
    cairo_destroy(cr);
    cairo_surface_flush(tile->surface);
}

static const JobVTable preview_job_vtable = {.any = VTABLE_HEAD_OF(PreviewJob, NULL),
                                             .run = preview_tile};

static bool has_pixels_for(const Level *source, const Tile *tile, double ratio) {
    for (guint i = 0; i < source->tiles->len && ratio <= LARGEST_RATIO; i++)
        if (level_tile(source, i)->surface &&
            rect_overlaps(place_in(tile, level_tile(source, i), ratio), TILE_AREA))
            return true;
    return false;
}

void preview_new_tiles(Level *level, Rect shown, const Level *source, Color background) {
    const double ratio = source->scale > 0 ? level->scale / source->scale : 1;
    g_autoptr(GPtrArray) tiles = g_ptr_array_new();
    for (guint i = 0; i < level->tiles->len; i++) {
        Tile *tile = level_tile(level, i);
        if (!tile->is_new)
            continue;
        cairo_region_t *missing = tile_stale_within(tile, shown);
        const bool is_wanted =
            !cairo_region_is_empty(missing) && has_pixels_for(source, tile, ratio);
        cairo_region_destroy(missing);
        tile->is_new = false;
        if (!is_wanted)
            continue;
        const bool is_blank = !tile->surface;
        level_give_surface(level, tile);
        /* The preview clears only what is stale. */
        if (is_blank && region_pixels(tile->stale) < (size_t)TILE_SIDE * TILE_SIDE)
            fill_pixels(tile->surface, surface_area(tile->surface), background);
        g_ptr_array_add(tiles, tile);
    }
    PreviewJob job = {tiles, source, ratio, background};
    workers_run((DynJob){.data = &job, .vtable = &preview_job_vtable}, tiles->len);
}
