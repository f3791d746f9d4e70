#include "render/compositor.h"

#include "render/flashes.h"
#include "trait/trace.h"

/* Past this many, one rectangle around them all is less work. */
enum { MAX_RECTS = 128 };

struct Compositor {
    Tiles *canvas, *controls;
    DecorationLayer under_controls, over_controls, flash_marks;
    Flashes flashes;
    size_t changed_pixels;
};

Compositor *compositor_new(Scene *controls) {
    Compositor *compositor = g_new0(Compositor, 1);
    compositor->controls = tiles_new(controls, COLOR_NONE);
    return compositor;
}

void compositor_free(Compositor *compositor) {
    g_clear_pointer(&compositor->canvas, tiles_free);
    tiles_free(compositor->controls);
    decoration_layer_finish(&compositor->under_controls);
    decoration_layer_finish(&compositor->over_controls);
    decoration_layer_finish(&compositor->flash_marks);
    g_free(compositor);
}

void compositor_set_canvas(Compositor *compositor, Scene *canvas) {
    g_clear_pointer(&compositor->canvas, tiles_free);
    compositor->canvas = tiles_new(canvas, COLOR_WHITE);
}

static void paint_area(const Compositor *compositor, const View *screen, cairo_surface_t *window,
                       PixelRect area) {
    cairo_t *cr = cairo_create(window);
    cairo_rectangle(cr, area.x, area.y, area.width, area.height);
    cairo_clip(cr);
    tiles_show(compositor->canvas, cr);
    decoration_layer_show(&compositor->under_controls, screen, window, area);
    tiles_show(compositor->controls, cr);
    decoration_layer_show(&compositor->over_controls, screen, window, area);
    if (compositor->flashes.count > 0)
        decoration_layer_show(&compositor->flash_marks, screen, window, area);
    cairo_destroy(cr);
}

static void flash(Compositor *compositor, cairo_region_t *changed, int64_t now) {
    cairo_region_t *drawn = cairo_region_create();
    tiles_add_painted(compositor->canvas, drawn);
    tiles_add_painted(compositor->controls, drawn);
    cairo_region_intersect(drawn, changed);
    cairo_region_subtract(changed, drawn);
    flashes_add(&compositor->flashes, changed, FLASH_COPIED, now);
    flashes_add(&compositor->flashes, drawn, FLASH_DRAWN, now);
    cairo_region_destroy(drawn);
}

/* The flashes' own damage is added last, so that they never flash themselves. */
static void watch_damage(Compositor *compositor, const Layers *layers, cairo_region_t *damage) {
    const View *screen = layers->screen;
    const PixelRect unwatched =
        pixel_rect(transform_rect(transform_scaling(screen->scale, (Point){0}), layers->unwatched),
                   view_pixel_area(screen));
    cairo_region_t *changed = cairo_region_copy(damage);
    cairo_region_subtract_rectangle(changed, &unwatched);
    compositor->changed_pixels = region_pixels(changed);
    const bool was_flashing = compositor_is_flashing(compositor);
    if (layers->shows_flashes)
        flash(compositor, changed, layers->now);
    else
        compositor->flashes.count = 0;
    if (was_flashing || compositor_is_flashing(compositor))
        decoration_layer_update(&compositor->flash_marks,
                                flashes_record(&compositor->flashes, screen, layers->now), screen,
                                damage);
    cairo_region_destroy(changed);
}

cairo_region_t *compositor_paint(Compositor *compositor, const Layers *layers,
                                 cairo_surface_t *window, bool repaints_all) {
    const View *screen = layers->screen;
    cairo_region_t *damage = cairo_region_create();
    if (repaints_all)
        damage_add(damage, view_pixel_area(screen), view_pixel_area(screen));
    tiles_set_backdrop(compositor->canvas, layers->backdrop);
    tiles_update(compositor->canvas, layers->view, layers->pace, damage);
    TRACE_TO(NULL); /* the rest is the app's own drawing */
    tiles_update(compositor->controls, screen, PACE_COMPLETE, damage);
    decoration_layer_update(&compositor->under_controls, layers->under_controls, screen, damage);
    decoration_layer_update(&compositor->over_controls, layers->over_controls, screen, damage);
    watch_damage(compositor, layers, damage);
    PixelRect area;
    cairo_region_get_extents(damage, &area);
    if (cairo_region_num_rectangles(damage) > MAX_RECTS)
        cairo_region_union_rectangle(damage, &area);
    for (int i = 0; i < cairo_region_num_rectangles(damage); i++) {
        cairo_region_get_rectangle(damage, i, &area);
        paint_area(compositor, screen, window, area);
    }
    return damage;
}

size_t compositor_changed_pixels(const Compositor *compositor) {
    return compositor->changed_pixels;
}

TileUse compositor_tile_use(const Compositor *compositor) {
    return tiles_use(compositor->canvas);
}

bool compositor_is_flashing(const Compositor *compositor) {
    return compositor->flashes.count > 0;
}

bool compositor_is_settled(const Compositor *compositor) {
    return !compositor->canvas || tiles_are_settled(compositor->canvas);
}

bool compositor_has_drafts(const Compositor *compositor) {
    return tiles_have_drafts(compositor->canvas) || tiles_have_drafts(compositor->controls);
}
