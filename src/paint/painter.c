#include "paint/painter.h"

DashPattern stroke_dash_pattern(Stroke stroke, double unit) {
    return stroke.dash == DASH_DASHED
               ? (DashPattern){6 * unit + stroke.width, 5 * unit + 2 * stroke.width}
               : (DashPattern){0, 3 * unit + 1.5 * stroke.width};
}

void paint_plate(DynPainter painter, Rect box, double radius, Color fill, Color border) {
    paint_fill(painter, path_crisp_box(box, radius), fill);
    if (border != fill)
        paint_stroke(painter, path_crisp_box(rect_grown(box, -0.5), MAX(radius - 0.5, 0)),
                     (Stroke){.color = border, .width = 1});
}

void paint_shadow(DynPainter painter, Rect box, double radius, double blur) {
    enum { RINGS = 4 };
    /* Rings, because fills would shade every pixel that the box then covers. */
    const Rect lowered = rect_moved(rect_grown(box, -blur / 4), (Point){0, blur / 4});
    for (int ring = 1; ring <= RINGS; ring++) {
        const double reach = blur * ring / RINGS;
        paint_stroke(painter, path_box(rect_grown(lowered, reach / 2), radius + reach / 2),
                     (Stroke){.color = 0x10182803, .width = reach});
    }
}

void paint_icon(DynPainter painter, const char *data, Point center, Color color) {
    g_auto(Path) path = path_parse(data);
    paint_push_transform(painter, transform_scaling(1, point_sub(center, (Point){10, 10})));
    paint_stroke(painter, path, (Stroke){.color = color, .width = 1.5});
    paint_pop(painter);
}

void paint_scroll_thumb(DynPainter painter, Rect box, double first, double shown, double all,
                        Color color) {
    if (shown >= all)
        return;
    const Rect travel = rect_inset(box, 0, 6);
    const double length = MAX(travel.h * shown / all, 16);
    const double y = travel.y + (travel.h - length) * first / (all - shown);
    paint_fill(painter, path_crisp_box((Rect){box.x + box.w - 5, y, 4, length}, 2),
               color_faded(color, 0.5));
}

Rect paint_text(DynPainter painter, const char *text, TextStyle style, Point at, Point anchor,
                Color color) {
    g_autoptr(ShapedText) shaped = text_shape(text, &style);
    const Rect size = rect_of_size(shaped->size);
    const Rect box = rect_moved(size, point_sub(at, rect_at(size, anchor)));
    paint_shaped(painter, shaped, rect_origin(box), color);
    return box;
}
