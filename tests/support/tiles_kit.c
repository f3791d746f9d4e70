#include "support/tiles_kit.h"

#include "paint/cairo/surface.h"

size_t show_tiles(Tiles *tiles, const View *view, Pace pace, Pixels pixels) {
    cairo_region_t *damage = cairo_region_create();
    tiles_update(tiles, view, pace, damage);
    cairo_surface_t *surface = surface_of_pixels(pixels);
    cairo_t *cr = cairo_create(surface);
    clip_to_region(cr, damage);
    tiles_show(tiles, cr);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    cairo_region_destroy(damage);
    return tiles_painted_pixels(tiles);
}
