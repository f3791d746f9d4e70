#include "shapes/sequence/part.h"

static const Point GUARD_MARGIN = {8, 4};
static const double PLATE_MARGIN = 2;

Id owned_shape_owner(const void *self) {
    const OwnedShape *owned = self;
    return owned->owner;
}

void owned_shape_set_owner(void *self, Id owner) {
    OwnedShape *owned = self;
    owned->owner = owner;
}

LabelLayout guard_layout(const Shape *shape, const DrawContext *context, double indent) {
    return (LabelLayout){
        .text = shape->label,
        .style = {.font = draw_font(context, shape->font), .size = shape->font_size},
        .color = shape->color != COLOR_NONE ? shape->color : COLOR_INK,
        .box = {indent + GUARD_MARGIN.x, GUARD_MARGIN.y, 0, 0},
        .at_top = true,
        .at_left = true,
        .multiline = true,
    };
}

double guard_height(const LabelLayout *guard, const DrawContext *context) {
    return ceil(MAX(label_rect(guard, context).h, label_place(guard, "x").h)) + 2 * GUARD_MARGIN.y;
}

void guard_paint(LabelLayout guard, const DrawContext *context, DynPainter painter) {
    const Rect plate = rect_grown(label_rect(&guard, context), PLATE_MARGIN);
    if (!rect_is_nowhere(plate))
        paint_fill(painter, path_box(plate, PLATE_MARGIN), COLOR_WHITE);
    label_paint(guard, context, painter);
}

Rect guard_bounds(const Shape *shape, LabelLayout guard, const DrawContext *context) {
    return rect_grown(shape_bounds(shape, guard, context), PLATE_MARGIN);
}
