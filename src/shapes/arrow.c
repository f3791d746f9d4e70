/* An arrow: a line with a head, a label, and ends that can be attached to other objects. */
#include "shapes/polyline.h"
#include "trait/shared.h"

typedef struct {
    Polyline line;
    const char *label;
    const char *font;
    double font_size;
    Id from, to;
} Arrow;

static const Property properties[] = {
    POLYLINE_PROPERTIES,
    {PROPERTY(Arrow, from, PROPERTY_ID, Id)},
    {PROPERTY(Arrow, to, PROPERTY_ID, Id)},
    {TEXT(Arrow, label)},
    {FONT(Arrow)},
    {FONT_SIZE(Arrow, 14)},
    {0},
};

static void arrow_drop(void *self) {
    properties_release(properties, self);
}

static double head_length(const Arrow *arrow) {
    return 9 + 2.5 * arrow->line.stroke_width;
}

static LabelLayout arrow_layout(const void *self, const DrawContext *context) {
    const Arrow *arrow = self;
    Point middle = {0};
    if (*arrow->label || context->cursor) {
        g_auto(Path) path = polyline_outline(self, context);
        middle = path_point_at(&path, 0.5);
    }
    return (LabelLayout){
        .text = arrow->label,
        .style = {.font = arrow->font, .size = arrow->font_size, .align = ALIGN_CENTER},
        .color = arrow->line.stroke,
        .box = {middle.x, middle.y, 0, 0},
        .multiline = true,
    };
}

static void paint_head(const Arrow *arrow, const Path *shaft, DynPainter painter) {
    const Point tip = shaft->nodes[shaft->count - 1].at;
    Point tail = tip;
    for (unsigned i = shaft->count; i-- > 0 && point_distance(tail, tip) < 1;)
        tail = shaft->nodes[i].at;
    const double length = MIN(head_length(arrow), path_length(shaft) / 2);
    const Point back = point_add(tip, point_scale(point_direction(tip, tail), length));
    const Point barbs[] = {transform_point(transform_rotation(24, tip), back), tip,
                           transform_point(transform_rotation(-24, tip), back)};
    g_auto(Path) head = path_polyline(barbs, G_N_ELEMENTS(barbs));
    paint_stroke(painter, head, (Stroke){arrow->line.stroke, arrow->line.stroke_width, DASH_SOLID});
}

static void arrow_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Arrow *arrow = self;
    g_auto(Path) shaft = polyline_outline(self, context);
    if (shaft.count == 0)
        return;
    const LabelLayout label = arrow_layout(self, context);
    const Rect gap = rect_grown(label_rect(&label, context), 4);
    g_auto(Path) shown = path_outside(&shaft, gap);
    paint_stroke(painter, shown, polyline_stroke(self));
    paint_head(arrow, &shaft, painter);
    label_paint(label, context, painter);
}

static Rect arrow_bounds(const void *self, const DrawContext *context) {
    return rect_union(rect_grown(polyline_bounds(self, context), head_length(self)),
                      label_bounds(arrow_layout(self, context), context));
}

static void arrow_set_text(void *self, const char *text) {
    Arrow *arrow = self;
    shared_set_text(&arrow->label, text);
}

extern const ObjectType arrow_type;

static const LabelVTable arrow_label = {
    .any = VTABLE_HEAD(Arrow, arrow_drop, &arrow_type.type),
    .layout = arrow_layout,
    .set_text = arrow_set_text,
};

static const DrawVTable arrow_vtable = {
    .any = VTABLE_HEAD(Arrow, arrow_drop, &arrow_type.type),
    .draw = arrow_draw,
    .bounds = arrow_bounds,
    .outline = polyline_outline,
};

const ObjectType arrow_type = {
    .type =
        TYPE("arrow", Arrow, {&draw_trait, &arrow_vtable.any}, {&label_trait, &arrow_label.any}),
    .title = "Arrow",
    .icon = "M4 16 L16 4 M8.5 4 H16 V11.5",
    .properties = properties,
    .size = {140, 0},
    .furnish = polyline_furnish,
};
