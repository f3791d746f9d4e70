#include "render/decoration_layer.h"

#include "paint/cairo/painter.h"

/* Past this many areas, a region of them costs more than it saves. */
enum { MAX_AREAS = 64 };

void decoration_layer_update(DecorationLayer *marks, Picture *picture, const View *view,
                             cairo_region_t *damage) {
    g_autoptr(GArray) areas = g_array_new(FALSE, FALSE, sizeof(Rect));
    picture_difference(marks->picture ? marks->picture : picture, picture, areas);
    const Transform to_pixels = transform_scaling(view->scale, (Point){0});
    Rect all = marks->picture ? RECT_NOWHERE : picture_bounds(picture);
    for (guint i = 0; i < areas->len; i++) {
        const Rect area = g_array_index(areas, Rect, i);
        if (areas->len > MAX_AREAS)
            all = rect_union(all, area);
        else
            damage_add(damage, transform_rect(to_pixels, area), view_pixel_area(view));
    }
    damage_add(damage, transform_rect(to_pixels, all), view_pixel_area(view));
    decoration_layer_finish(marks);
    marks->picture = picture;
}

void decoration_layer_show(const DecorationLayer *marks, const View *view, cairo_surface_t *window,
                           PixelRect area) {
    BoxPainter painter =
        cairo_painter_new(window, area, transform_scaling(view->scale, (Point){0}));
    cairo_painter_hurry(painter.ref);
    picture_replay(marks->picture, painter.ref);
    box_drop(&painter.any);
}

void decoration_layer_finish(DecorationLayer *marks) {
    g_clear_pointer(&marks->picture, picture_unref);
}
