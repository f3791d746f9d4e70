/* A lifeline: an actor's head, as a box or a stick figure, and the dashed line below it. */
#include "shapes/sequence/part.h"

typedef struct {
    Shape shape;
    bool figure;
} Lifeline;

static const double LEAST_HEAD = 44, FIGURE_HEIGHT = 44, MARGIN = 6, CORNER_RADIUS = 6;

static const Property properties[] = {
    SHAPE_PROPERTIES_COLORED(0xdbeafeff, COLOR_INK),
    {FLAG(Lifeline, figure), .title = "Stick figure"},
    {0},
};

/* The head is as high as its label needs, whatever the length of the line. */
static LabelLayout lifeline_layout(const void *self, const DrawContext *context) {
    const Lifeline *lifeline = self;
    LabelLayout layout = shape_layout(self, context, (Rect){0, 0, 1, 1});
    const double text = ceil(MAX(label_rect(&layout, context).h, label_place(&layout, "x").h));
    layout.box.y = lifeline->figure ? FIGURE_HEIGHT + 2 : MARGIN;
    layout.box.h = lifeline->figure ? text : MAX(text, LEAST_HEAD - 2 * MARGIN);
    if (lifeline->figure && lifeline->shape.color == COLOR_NONE)
        layout.color = COLOR_INK;
    return layout;
}

static double lifeline_heading(const void *self, const DrawContext *context) {
    const Rect room = lifeline_layout(self, context).box;
    return room.y + room.h + MARGIN;
}

static Rect head_box(const void *self, const DrawContext *context) {
    return (Rect){0, 0, context->size.w, lifeline_heading(self, context)};
}

static Path line_below(Rect head, const DrawContext *context) {
    return path_polyline(
        (const Point[]){{head.w / 2, head.h}, {head.w / 2, MAX(head.h, context->size.h)}}, 2);
}

static Path lifeline_outline(const void *self, const DrawContext *context) {
    const Rect head = head_box(self, context);
    const Path box = path_box(head, CORNER_RADIUS);
    Path outline = line_below(head, context);
    path_append(&outline, &box, TRANSFORM_IDENTITY);
    return outline;
}

static void lifeline_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Lifeline *lifeline = self;
    const Shape *shape = self;
    const Rect head = head_box(self, context);
    g_auto(Path) line = line_below(head, context);
    const Color ink = color_is_visible(shape->stroke) ? shape->stroke : COLOR_INK;
    paint_stroke(painter, line,
                 (Stroke){color_faded(ink, 0.45), MAX(1, 0.6 * shape->stroke_width), DASH_DASHED});
    Path outline = path_box(head, CORNER_RADIUS);
    if (lifeline->figure) {
        g_auto(Path) limbs = path_parse("M0 16 V30 M-12 21 H12 M-10 43 L0 30 L10 43");
        g_auto(Path) placed =
            path_transformed(&limbs, transform_scaling(1, (Point){head.w / 2, 0}));
        paint_stroke(painter, placed, shape_stroke(shape));
        outline = path_ellipse((Rect){head.w / 2 - 8, 0, 16, 16});
    }
    shape_paint(shape, outline, lifeline_layout(self, context), context, painter);
}

static Rect lifeline_bounds(const void *self, const DrawContext *context) {
    const Shape *shape = self;
    const Rect figure = {context->size.w / 2 - 12, 0, 24, FIGURE_HEIGHT};
    return rect_union(
        shape_bounds(self, lifeline_layout(self, context), context),
        rect_grown(rect_union(head_box(self, context), figure),
                   1 + shape->stroke_width + halo_reach(shape->stroke_width, shape->halo)));
}

static void lifeline_furnish(void *self) {
    shape_set_text(self, "Service");
}

static void furnish_actor(void *self) {
    Lifeline *lifeline = self;
    lifeline->figure = true;
    shape_set_text(self, "User");
}

SHAPE_VTABLES(lifeline, Lifeline);

static const SequencedVTable lifeline_sequenced = {
    .any = VTABLE_HEAD(Lifeline, shape_drop, &lifeline_type.type),
    .part = PART_LIFELINE,
    .heading = lifeline_heading,
};

const ObjectType lifeline_type = {
    .type = SEQUENCED_SHAPE_TYPE(lifeline, Lifeline),
    .title = "Lifeline",
    .icon = "B4.5 2.5 11 6 1.5 M10 8.5 V10.5 M10 12.5 V14 M10 16 V17.5",
    .properties = properties,
    .section = SEQUENCE_SECTION,
    .size = {120, 240},
    .furnish = lifeline_furnish,
    .presets = (const Preset[]){{.name = "actor_lifeline",
                                 .title = "Actor lifeline",
                                 .size = {120, 240},
                                 .furnish = furnish_actor},
                                {0}},
};
