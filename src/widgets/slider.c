/* A slider, with an optional label to its left. */
#include "widgets/ranged.h"

typedef struct {
    Ranged ranged;
    double step; /* 0: a power of ten that gives at least 100 steps, or whole numbers */
} Slider;

static const double KNOB = 9, THICKNESS = 4;

static const Property properties[] = {
    {TEXT(Ranged, label)},
    {RANGED_NUMBER(min, 0)},
    {RANGED_NUMBER(max, 100)},
    {RANGED_NUMBER(value, 0), .purpose = PURPOSE_VALUE},
    {NUMBER(Slider, step, 0, 0, 1e12)},
    {FLAG(Ranged, disabled)},
    {0},
};

static void slider_drop(void *self) {
    properties_release(properties, self);
}

/* Where the knob's centre can go. */
static Rect slider_travel(const void *self, const DrawContext *context) {
    return rect_inset(ranged_track(self, context, 0), KNOB, 0);
}

static double slider_step(const Slider *slider) {
    const double range = fabs(slider->ranged.max - slider->ranged.min);
    return slider->step > 0           ? slider->step
           : range >= 5 || range == 0 ? 1
                                      : pow(10, floor(log10(range)) - 2);
}

static void slider_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Ranged *ranged = self;
    const Theme *theme = context->theme;
    const Rect track = ranged_track(ranged, context, THICKNESS);
    const Point center = rect_at(slider_travel(self, context), (Point){ranged_fraction(ranged), 0});
    const Rect knob = rect_around(center, (Size){2 * KNOB, 2 * KNOB});
    const Color accent = widget_tint(theme->accent, context, ranged->disabled);
    ranged_paint_track(ranged, context, track, center.x - track.x, painter);
    if (context->hovered || context->pressed)
        paint_fill(painter, path_ellipse(rect_grown(knob, context->pressed ? 6 : 4)),
                   color_faded(theme->accent, 0.16));
    paint_fill(painter, path_ellipse(knob), theme->surface);
    paint_stroke(painter, path_ellipse(rect_grown(knob, -1)),
                 (Stroke){.color = accent, .width = 2});
    widget_paint_focus(knob, KNOB, context, painter);
    label_paint(ranged_layout(self, context), context, painter);
}

static WidgetRole slider_role(const void *self) {
    (void)self;
    return ROLE_SLIDER;
}

/* Where a key takes the value; NAN for keys that mean nothing to a slider. */
static double slider_key_target(const Slider *slider, Key key) {
    const double range = slider->ranged.max - slider->ranged.min,
                 value = ranged_value(slider).number;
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
        return key == KEY_HOME ? slider->ranged.min : key == KEY_END ? slider->ranged.max : NAN;
    }
}

static Reaction slider_event(const void *self, const DrawContext *context,
                             const InputEvent *event) {
    const Slider *slider = self;
    const bool drags = event->kind == INPUT_PRESS || event->kind == INPUT_MOVE;
    const double fraction = rect_fraction(slider_travel(slider, context), event->at).x;
    const double target =
        drags ? slider->ranged.min + fraction * (slider->ranged.max - slider->ranged.min)
        : event->kind == INPUT_KEY ? slider_key_target(slider, event->key)
                                   : NAN;
    if (isnan(target))
        return (Reaction){.activated = event->kind == INPUT_RELEASE};
    const double step = slider_step(slider);
    const double value = slider->ranged.min + round((target - slider->ranged.min) / step) * step;
    return (Reaction){true, .activated = !drags, .value = {SCALAR_NUMBER, .number = value}};
}

static WidgetRange slider_range(const void *self) {
    const Slider *slider = self;
    return (WidgetRange){slider->ranged.min, slider->ranged.max, slider_step(slider)};
}

extern const ObjectType slider_type;

static const LabelVTable slider_label = {
    .any = VTABLE_HEAD(Slider, slider_drop, &slider_type.type),
    .layout = ranged_layout,
    .set_text = ranged_set_text,
};

static const WidgetVTable slider_widget = {
    .draw.any = VTABLE_HEAD(Slider, slider_drop, &slider_type.type),
    .draw.draw = slider_draw,
    .label = &slider_label,
    .role = slider_role,
    .event = slider_event,
    .range = slider_range,
    .track = slider_travel,
    RANGED_SLOTS,
};

const ObjectType slider_type = {
    .type = WIDGET_TYPE("slider", Slider, slider_widget, slider_label),
    .title = "Slider",
    .icon = "M2 10 H9 M15 10 H18 O12 10 3",
    .properties = properties,
    .size = {200, 24},
    .furnish = ranged_furnish,
};
