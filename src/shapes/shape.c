#include "shapes/shape.h"

static const double LABEL_MARGIN = 6;

const char *const dash_names[] = {"solid", "dashed", "dotted", NULL};
const char *const fill_style_names[] = {"solid", "hachure", "cross-hatch", "zigzag", NULL};

void shape_drop(void *self) {
    static const Property common[] = {SHAPE_PROPERTIES, {0}};
    properties_release(common, self);
}

DEFINE_RICH_TEXT(extern, shape, Shape, label);

/* A fill sets a shape off already. */
void shape_furnish_mark(void *self, double scale) {
    Shape *shape = self;
    shape->stroke_width = round(MARK_STROKE_WIDTH * scale);
    shape->font_size = round(MARK_FONT_SIZE * scale);
    if (color_is_visible(shape->fill))
        return;
    shape->stroke = COLOR_MARK;
    shape->bold = shape->halo = true;
}

void shape_set_at_top(void *self, Value value) {
    Shape *shape = self;
    shape->at_top = value.flag;
    shape->at_bottom = shape->at_bottom && !value.flag;
}

LabelLayout shape_layout(const Shape *shape, const DrawContext *context, Rect inner) {
    const Rect box = rect_of_size(context->size);
    const Rect room =
        rect_between(rect_at(box, rect_origin(inner)), rect_at(box, rect_at(inner, (Point){1, 1})));
    const Color backdrop = shape->fill_style == FILL_SOLID ? shape->fill : COLOR_NONE;
    return (LabelLayout){
        .text = shape->label,
        .style = {.font = draw_font(context, shape->font),
                  .size = shape->font_size,
                  .weight = shape->bold ? WEIGHT_BOLD : WEIGHT_NORMAL,
                  .italic = shape->italic,
                  .align = (TextAlign)shape->align,
                  .fit = TEXT_WRAP,
                  .spans = shape->spans,
                  .line_height = shape->line_height},
        .color = shape->color != COLOR_NONE ? shape->color : color_legible_on(backdrop),
        .box = rect_inset(transform_rect(flip_transform(shape->flip, context->size), room),
                          LABEL_MARGIN, LABEL_MARGIN),
        .at_top = shape->at_top,
        .at_bottom = shape->at_bottom,
        .multiline = true,
    };
}

Stroke shape_stroke(const Shape *shape) {
    return (Stroke){shape->stroke, shape->stroke_width, (Dash)shape->dash};
}

Path shape_flipped(const Shape *shape, Path path, const DrawContext *context) {
    const Path flipped = path_transformed(&path, flip_transform(shape->flip, context->size));
    path_finish(&path);
    return flipped;
}

Path shape_radial(int count, double waist, double radius, const DrawContext *context) {
    g_autofree Point *corners = g_new(Point, count);
    Rect own = RECT_NOWHERE;
    for (int i = 0; i < count; i++) {
        const double angle = 2 * G_PI * i / count;
        corners[i] = point_scale((Point){sin(angle), -cos(angle)}, i % 2 ? waist : 1);
        own = rect_including(own, corners[i]);
    }
    for (int i = 0; i < count; i++)
        corners[i] = rect_at(rect_of_size(context->size), rect_fraction(own, corners[i]));
    return path_polygon(corners, (size_t)count, radius);
}

/* A solid fill is background enough. */
static bool label_has_halo(const Shape *shape) {
    return shape->halo && !(shape->fill_style == FILL_SOLID && color_is_opaque(shape->fill));
}

void shape_paint(const Shape *shape, Path outline, LabelLayout label, const DrawContext *context,
                 DynPainter painter) {
    paint_stroke(painter, outline, halo_stroke(shape_stroke(shape), shape->halo));
    paint_styled_fill(painter, outline, shape->fill, (FillStyle)shape->fill_style, shape->fill_gap);
    paint_stroke(painter, outline, shape_stroke(shape));
    path_finish(&outline);
    halo_label_paint(label, label_has_halo(shape), context, painter);
}

Rect shape_bounds(const Shape *shape, LabelLayout label, const DrawContext *context) {
    const double reach = shape->stroke_width / 2 + halo_reach(shape->stroke_width, shape->halo);
    return rect_union(rect_grown(rect_of_size(context->size), reach),
                      halo_label_bounds(label, label_has_halo(shape), context));
}
