/* A slider, with an optional label to its left. */
#include "object/widget.h"
#include "trait/shared.h"

typedef struct {
    const char *label;
    double min, max, value;
    double step; /* 0: a power of ten that gives at least 100 steps, or whole numbers */
    bool disabled;
} Slider;

static const double KNOB = 9;

static const Property properties[] = {
    {TEXT(Slider, label)},
    {NUMBER(Slider, min, 0, -1e12, 1e12)},
    {NUMBER(Slider, max, 100, -1e12, 1e12)},
    {NUMBER(Slider, value, 0, -1e12, 1e12)},
    {NUMBER(Slider, step, 0, 0, 1e12)},
    {FLAG(Slider, disabled)},
    {0},
};

static void slider_drop(void *self) {
    properties_release(properties, self);
}

static LabelLayout slider_layout(const void *self, const DrawContext *context) {
    const Slider *slider = self;
    return (LabelLayout){
        .text = slider->label,
        .style = {.font = draw_font(context, NULL),
                  .size = 14,
                  .align = ALIGN_LEFT,
                  .fit = TEXT_ONE_LINE},
        .color = slider->disabled ? context->theme->muted : context->theme->text,
        .box = {0, 0, context->size.w * 0.35, context->size.h},
        .scrolls = true,
    };
}

/* Where the knob's centre can go. */
static Rect slider_travel(const Slider *slider, const DrawContext *context) {
    const double left = *slider->label ? slider_layout(slider, context).box.w : 0;
    return rect_inset((Rect){left, context->size.h / 2, context->size.w - left, 0}, KNOB, 0);
}

static double slider_step(const Slider *slider) {
    const double range = fabs(slider->max - slider->min);
    return slider->step > 0           ? slider->step
           : range >= 5 || range == 0 ? 1
                                      : pow(10, floor(log10(range)) - 2);
}

static double slider_within(const Slider *slider, double value) {
    return clamp(value, MIN(slider->min, slider->max), MAX(slider->min, slider->max));
}

static Scalar slider_value(const void *self) {
    const Slider *slider = self;
    return (Scalar){SCALAR_NUMBER, .number = slider_within(slider, slider->value)};
}

static void slider_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Slider *slider = self;
    const Theme *theme = context->theme;
    const double range = slider->max - slider->min;
    const double fraction = range != 0 ? (slider_value(self).number - slider->min) / range : 0;
    const Rect travel = slider_travel(slider, context), track = rect_inset(travel, -KNOB, -2);
    const Rect knob =
        rect_around(rect_at(travel, (Point){fraction, 0}), (Size){2 * KNOB, 2 * KNOB});
    const Color accent = widget_tint(theme->accent, context, slider->disabled);
    paint_fill(painter, path_crisp_box(track, 2), theme->track);
    paint_fill(painter, path_crisp_box((Rect){track.x, track.y, knob.x + KNOB - track.x, 4}, 2),
               accent);
    if (context->hovered || context->pressed)
        paint_fill(painter, path_ellipse(rect_grown(knob, context->pressed ? 6 : 4)),
                   color_faded(theme->accent, 0.16));
    paint_fill(painter, path_ellipse(knob), theme->surface);
    paint_stroke(painter, path_ellipse(rect_grown(knob, -1)),
                 (Stroke){.color = accent, .width = 2});
    widget_paint_focus(knob, KNOB, context, painter);
    label_paint(slider_layout(self, context), context, painter);
}

static void slider_set_text(void *self, const char *text) {
    Slider *slider = self;
    shared_set_text(&slider->label, text);
}

static WidgetRole slider_role(const void *self) {
    (void)self;
    return ROLE_SLIDER;
}

/* Where a key takes the value; NAN for keys that mean nothing to a slider. */
static double slider_key_target(const Slider *slider, Key key) {
    const double range = slider->max - slider->min, value = slider_value(slider).number;
    const double stride = copysign(MAX(slider_step(slider), fabs(range) / 100), range);
    switch (key) {
    case KEY_LEFT:
    case KEY_DOWN:
        return value - stride;
    case KEY_RIGHT:
    case KEY_UP:
        return value + stride;
    case KEY_PAGE_DOWN:
        return value - 10 * stride;
    case KEY_PAGE_UP:
        return value + 10 * stride;
    default:
        return key == KEY_HOME ? slider->min : key == KEY_END ? slider->max : NAN;
    }
}

static Reaction slider_event(const void *self, const DrawContext *context,
                             const InputEvent *event) {
    const Slider *slider = self;
    const bool drags = event->kind == INPUT_PRESS || event->kind == INPUT_MOVE;
    const double fraction = rect_fraction(slider_travel(slider, context), event->at).x;
    const double target = drags ? slider->min + fraction * (slider->max - slider->min)
                          : event->kind == INPUT_KEY ? slider_key_target(slider, event->key)
                                                     : NAN;
    if (isnan(target))
        return (Reaction){.activated = event->kind == INPUT_RELEASE};
    const double step = slider_step(slider);
    const double value = slider->min + round((target - slider->min) / step) * step;
    return (Reaction){true, .activated = !drags, .value = {SCALAR_NUMBER, .number = value}};
}

static void slider_set_value(void *self, Scalar value) {
    Slider *slider = self;
    if (!isnan(scalar_to_number(value)))
        slider->value = slider_within(slider, scalar_to_number(value));
}

static WidgetRange slider_range(const void *self) {
    const Slider *slider = self;
    return (WidgetRange){slider->min, slider->max, slider_step(slider)};
}

static bool slider_is_disabled(const void *self) {
    const Slider *slider = self;
    return slider->disabled;
}

static void slider_furnish(void *self) {
    Slider *slider = self;
    slider->value = 50;
}

extern const ObjectType slider_type;

static const LabelVTable slider_label = {
    .any = VTABLE_HEAD(Slider, slider_drop, &slider_type.type),
    .layout = slider_layout,
    .set_text = slider_set_text,
};

static const WidgetVTable slider_widget = {
    .draw.any = VTABLE_HEAD(Slider, slider_drop, &slider_type.type),
    .draw.draw = slider_draw,
    .draw.hit = widget_hit_box,
    .label = &slider_label,
    .role = slider_role,
    .event = slider_event,
    .value = slider_value,
    .set_value = slider_set_value,
    .range = slider_range,
    .is_disabled = slider_is_disabled,
};

const ObjectType slider_type = {
    .type = WIDGET_TYPE("slider", Slider, slider_widget, slider_label),
    .title = "Slider",
    .icon = "M2 10 H9 M15 10 H18 O12 10 3",
    .properties = properties,
    .size = {200, 24},
    .furnish = slider_furnish,
};
