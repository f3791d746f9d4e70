#include "ui/kit/pad.h"

static void pad_draw(const void *self, const DrawContext *context, DynPainter painter) {
    (void)self;
    widget_paint_focus(rect_of_size(context->size), 4, context, painter);
}

static Rect pad_bounds(const void *self, const DrawContext *context) {
    (void)self;
    return rect_grown(rect_of_size(context->size), 6);
}

static WidgetRole pad_role(const void *self) {
    (void)self;
    return ROLE_SLIDER;
}

static Reaction pad_event(const void *self, const DrawContext *context, const InputEvent *event) {
    (void)self, (void)context;
    const bool is_pointer =
        event->kind == INPUT_PRESS || event->kind == INPUT_MOVE || event->kind == INPUT_RELEASE;
    return (Reaction){.handled = is_pointer, .activated = is_pointer};
}

static const ObjectType pad_type;

static const WidgetVTable pad_widget = {
    .draw.any = VTABLE_HEAD(Unit, NULL, &pad_type.type),
    .draw.draw = pad_draw,
    .draw.hit = widget_hit_box,
    .draw.bounds = pad_bounds,
    .role = pad_role,
    .event = pad_event,
};

static const ObjectType pad_type = {
    .type = TYPE("pad", Unit, {&widget_trait, &pad_widget.draw.any}),
    .properties = (const Property[]){{0}},
};

BoxDraw pad_new(void) {
    return (BoxDraw){.any = box_new(&pad_widget.draw.any)};
}
