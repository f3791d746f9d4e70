#include "render/compositor.h"

/* Past this many, one rectangle around them all is less work. */
enum { MAX_RECTS = 24 };

struct Compositor {
    Tiles *canvas, *controls;
    Marks under_controls, over_controls;
};

Compositor *compositor_new(Scene *controls) {
    Compositor *compositor = g_new0(Compositor, 1);
    compositor->controls = tiles_new(controls, COLOR_NONE);
    return compositor;
}

void compositor_free(Compositor *compositor) {
    g_clear_pointer(&compositor->canvas, tiles_free);
    tiles_free(compositor->controls);
    marks_finish(&compositor->under_controls);
    marks_finish(&compositor->over_controls);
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
    marks_show(&compositor->under_controls, screen, window, area);
    tiles_show(compositor->controls, cr);
    marks_show(&compositor->over_controls, screen, window, area);
    cairo_destroy(cr);
}

cairo_region_t *compositor_paint(Compositor *compositor, const Layers *layers,
                                 cairo_surface_t *window, bool repaints_all) {
    const View *screen = layers->screen;
    cairo_region_t *damage = cairo_region_create();
    if (repaints_all)
        damage_add(damage, view_pixel_area(screen), view_pixel_area(screen));
    tiles_set_backdrop(compositor->canvas, layers->backdrop);
    tiles_update(compositor->canvas, layers->view, damage);
    tiles_update(compositor->controls, screen, damage);
    marks_update(&compositor->under_controls, layers->under_controls, screen, damage);
    marks_update(&compositor->over_controls, layers->over_controls, screen, damage);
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
