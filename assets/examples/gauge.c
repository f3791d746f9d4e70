/* A dyndraw plug-in: a dial from 0 to 100, turned by pointer or keys. See dyndraw-plugin(3).
 *
 *     cc -shared -fPIC gauge.c -o gauge.so $(pkg-config --cflags --libs dyndraw)
 *     dyndraw --plugin gauge.so
 */
#include <dyndraw.h>

typedef struct {
    const char *label;
    double value;
    Color stroke;
} Gauge;

/* This table is all that saving, loading, undo, the property panel and reloading need. */
static const Property properties[] = {
    {TEXT(Gauge, label)},
    {NUMBER(Gauge, value, 0, 0, 100)},
    {COLOR(Gauge, stroke, 0x12a594ff)},
    {0},
};

static void gauge_drop(void *self) {
    properties_release(properties, self);
}

static const double SWEEP = 240; /* degrees, with 50 at the top */

/* The dial is measured in a unit that fits it to the object's box. */
static double unit(const DrawContext *context) {
    return fmin(context->size.w / 160, context->size.h / 140);
}

static Point on_dial(const DrawContext *context, double value, double radius) {
    const double angle = radians((value / 100 - 0.5) * SWEEP);
    const Point way = {radius * sin(angle), 8 - radius * cos(angle)};
    return point_add(rect_center(rect_of_size(context->size)), point_scale(way, unit(context)));
}

static void paint_arc(const DrawContext *context, DynPainter painter, double end, Color color) {
    Point points[25];
    for (int i = 0; i < 25; i++)
        points[i] = on_dial(context, end * i / 24, 66);
    g_auto(Path) arc = path_spline(points, 25, false);
    paint_stroke(painter, arc, (Stroke){.color = color, .width = 12 * unit(context)});
}

static LabelLayout gauge_layout(const void *self, const DrawContext *context) {
    const Gauge *gauge = self;
    const double u = unit(context);
    return (LabelLayout){
        .text = gauge->label,
        .style = {.size = fmax(13 * u, 1), .align = ALIGN_CENTER, .fit = TEXT_ELLIPSIS},
        .color = context->theme->muted,
        .box = rect_around(on_dial(context, 50, -42), (Size){96 * u, 20 * u}),
    };
}

static void gauge_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Gauge *gauge = self;
    const Theme *theme = context->theme;
    const Color color = widget_tint(gauge->stroke, context, false);
    const double u = unit(context);
    paint_arc(context, painter, 100, theme->track);
    paint_arc(context, painter, gauge->value, color);
    for (int value = 0; value <= 100; value += 10) {
        const Rect dot = rect_around(on_dial(context, value, 50), (Size){3 * u, 3 * u});
        paint_fill(painter, path_ellipse(dot), value <= gauge->value ? color : theme->field_line);
    }
    const Rect knob = rect_around(on_dial(context, gauge->value, 66), (Size){17 * u, 17 * u});
    paint_fill(painter, path_ellipse(knob), theme->surface);
    paint_stroke(painter, path_ellipse(knob), (Stroke){.color = color, .width = 3 * u});
    widget_paint_focus(rect_grown(knob, 2 * u), 11 * u, context, painter);
    paint_text(painter, number_text(round(gauge->value)).text,
               (TextStyle){.size = fmax(32 * u, 1), .weight = WEIGHT_BOLD}, on_dial(context, 0, 0),
               (Point){0.5, 0.5}, theme->text);
    label_paint(gauge_layout(self, context), context, painter);
}

/* It changes nothing: it says what the value should be, and the host calls set_value. */
static Reaction gauge_event(const void *self, const DrawContext *context, const InputEvent *event) {
    const Gauge *gauge = self;
    const Point way = point_sub(event->at, on_dial(context, 0, 0));
    const int steps = input_is_key(event, KEY_RIGHT) + input_is_key(event, KEY_UP) -
                      input_is_key(event, KEY_LEFT) - input_is_key(event, KEY_DOWN) +
                      10 * (input_is_key(event, KEY_PAGE_UP) - input_is_key(event, KEY_PAGE_DOWN)) +
                      100 * (input_is_key(event, KEY_END) - input_is_key(event, KEY_HOME));
    if (steps == 0 && event->kind != INPUT_PRESS && event->kind != INPUT_MOVE)
        return (Reaction){.activated = event->kind == INPUT_RELEASE};
    const double value =
        steps ? gauge->value + steps : round(50 + 100 * atan2(way.x, -way.y) / radians(SWEEP));
    return (Reaction){true, .activated = steps != 0, .value = {SCALAR_NUMBER, .number = value}};
}

static void gauge_set_text(void *self, const char *text) {
    shared_set_text(&((Gauge *)self)->label, text);
}

static Scalar gauge_value(const void *self) {
    return (Scalar){SCALAR_NUMBER, .number = ((const Gauge *)self)->value};
}

static void gauge_set_value(void *self, Scalar value) {
    if (!isnan(scalar_to_number(value)))
        ((Gauge *)self)->value = clamp(scalar_to_number(value), 0, 100);
}

static WidgetRole gauge_role(G_GNUC_UNUSED const void *self) {
    return ROLE_SLIDER;
}

static WidgetRange gauge_range(G_GNUC_UNUSED const void *self) {
    return (WidgetRange){.min = 0, .max = 100, .step = 1};
}

static void gauge_furnish(void *self) {
    ((Gauge *)self)->value = 65;
}

static const ObjectType gauge_type;

static const LabelVTable gauge_label = {
    .any = VTABLE_HEAD(Gauge, gauge_drop, &gauge_type.type),
    .layout = gauge_layout,
    .set_text = gauge_set_text,
};

static const WidgetVTable gauge_widget = {
    .draw.any = VTABLE_HEAD(Gauge, gauge_drop, &gauge_type.type),
    .draw.draw = gauge_draw,
    .draw.hit = widget_hit_box,
    .label = &gauge_label,
    .role = gauge_role,
    .event = gauge_event,
    .value = gauge_value,
    .set_value = gauge_set_value,
    .range = gauge_range,
};

static const ObjectType gauge_type = {
    .type = WIDGET_TYPE("gauge", Gauge, gauge_widget, gauge_label),
    .title = "Gauge",
    .icon = "M4 15 C0 9 4 3.5 10 3.5 C16 3.5 20 9 16 15 M10 12 L13 7.5",
    .properties = properties,
    .size = {160, 140},
    .furnish = gauge_furnish,
};

DYNDRAW_PLUGIN(&gauge_type);
