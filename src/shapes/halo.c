#include "shapes/halo.h"

static Color halo_color(Color mark) {
    return color_faded(color_legible_on(mark), color_channel(mark, 3));
}

double halo_reach(double stroke_width, bool has_halo) {
    return has_halo && stroke_width > 0 ? MAX(stroke_width / 3, 1) : 0;
}

Stroke halo_stroke(Stroke stroke, bool has_halo) {
    return has_halo ? (Stroke){halo_color(stroke.color),
                               stroke.width + 2 * halo_reach(stroke.width, true), DASH_SOLID}
                    : (Stroke){0};
}

static Rect plate_of(const LabelLayout *layout, bool has_halo, const DrawContext *context) {
    const double size = layout->style.size;
    return has_halo ? rect_inset(label_rect(layout, context), -size / 4, -size / 16) : RECT_NOWHERE;
}

void halo_label_paint(LabelLayout layout, bool has_halo, const DrawContext *context,
                      DynPainter painter) {
    const Rect plate = plate_of(&layout, has_halo, context);
    if (!rect_is_nowhere(plate))
        paint_fill(painter, path_box(plate, layout.style.size / 4), halo_color(layout.color));
    label_paint(layout, context, painter);
}

Rect halo_label_bounds(LabelLayout layout, bool has_halo, const DrawContext *context) {
    return rect_union(label_bounds(layout, context), plate_of(&layout, has_halo, context));
}
