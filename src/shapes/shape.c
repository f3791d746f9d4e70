#include "shapes/shape.h"

#include "trait/shared.h"

static const double LABEL_MARGIN = 6;

const char *const dash_names[] = {"solid", "dashed", "dotted", NULL};

void shape_drop(void *self) {
    static const Property common[] = {SHAPE_PROPERTIES, {0}};
    properties_release(common, self);
}

void shape_set_text(void *self, const char *text) {
    Shape *shape = self;
    shared_set_text(&shape->label, text);
}

LabelLayout shape_layout(const Shape *shape, const DrawContext *context, Rect inner) {
    const Rect box = rect_of_size(context->size);
    const Rect room =
        rect_between(rect_at(box, rect_origin(inner)), rect_at(box, rect_at(inner, (Point){1, 1})));
    return (LabelLayout){
        .text = shape->label,
        .style = {.font = shape->font,
                  .size = shape->font_size,
                  .align = ALIGN_CENTER,
                  .fit = TEXT_WRAP},
        .color = shape->color != COLOR_NONE ? shape->color : color_legible_on(shape->fill),
        .box = rect_inset(room, LABEL_MARGIN, LABEL_MARGIN),
        .multiline = true,
    };
}

void shape_paint(const Shape *shape, Path outline, LabelLayout label, const DrawContext *context,
                 DynPainter painter) {
    paint_fill(painter, outline, shape->fill);
    paint_stroke(painter, outline, (Stroke){shape->stroke, shape->stroke_width, (Dash)shape->dash});
    path_finish(&outline);
    label_paint(label, context, painter);
}

Rect shape_bounds(const Shape *shape, LabelLayout label, const DrawContext *context) {
    return rect_union(rect_grown(rect_of_size(context->size), shape->stroke_width / 2),
                      label_bounds(label, context));
}
