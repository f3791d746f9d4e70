#include "ui/kit/pad.h"

typedef struct {
    InputEvent *heard;
} Pad;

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
    const Pad *pad = self;
    (void)context;
    if (event->kind != INPUT_PRESS && event->kind != INPUT_MOVE && event->kind != INPUT_RELEASE)
        return (Reaction){0};
    *pad->heard = *event;
    return (Reaction){.handled = true, .activated = true};
}

static const ObjectType pad_type;

static const WidgetVTable pad_widget = {
    .draw.any = VTABLE_HEAD(Pad, NULL, &pad_type.type),
    .draw.draw = pad_draw,
    .draw.hit = widget_hit_box,
    .draw.bounds = pad_bounds,
    .role = pad_role,
    .event = pad_event,
};

static const ObjectType pad_type = {
    .type = TYPE("pad", Pad, {&widget_trait, &pad_widget.draw.any}),
    .properties = (const Property[]){{0}},
};

BoxDraw pad_new(InputEvent *heard) {
    return (BoxDraw){.any = box_from(&pad_widget.draw.any, &(Pad){heard})};
}
