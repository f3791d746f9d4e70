/* A radio group: one of a few options, all in sight, one above another. */
#include "widgets/choices.h"

typedef Choices Radio;

static const double SIDE = 18, GAP = 8;

static const Property properties[] = {
    {OPTIONS_NAMED("options")}, {SELECTED(0)}, {FONT_SIZE(Choices, 14)},
    {FLAG(Choices, disabled)},  {0},
};

/* The options share its height, and overflow it rather than overlap. */
static Rect radio_option_box(const void *self, const DrawContext *context, int option) {
    const Radio *radio = self;
    const double least = MAX(round(radio->font_size * 1.7), SIDE + 4);
    const double height = MAX(context->size.h / MAX(choices_count(radio), 1), least);
    return (Rect){0, option * height, context->size.w, height};
}

static int radio_at(const Radio *radio, const DrawContext *context, Point point) {
    return choices_part_at(point.y, radio_option_box(radio, context, 0).h, choices_count(radio));
}

static bool radio_hit(const void *self, const DrawContext *context, Point point, double reach) {
    const Rect last = radio_option_box(self, context, MAX(choices_count(self) - 1, 0));
    return rect_contains(rect_grown(rect_union(rect_of_size(context->size), last), reach), point);
}

static void radio_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Radio *radio = self;
    const int pointed_at = radio_at(radio, context, context->pointer);
    /* With no options it shows one bare ring, so that it can still be found. */
    for (int i = 0; i < MAX(choices_count(radio), 1); i++) {
        const DrawContext own = choices_context(context, i == pointed_at);
        const Rect row = radio_option_box(self, context, i);
        const Rect ring = {0, round(rect_center(row).y - SIDE / 2), SIDE, SIDE};
        const bool is_chosen = i == choices_selected(radio);
        widget_paint_mark(ring, SIDE / 2, is_chosen, radio->disabled, &own, painter);
        if (is_chosen)
            paint_fill(painter, path_ellipse(rect_grown(ring, -5.5)), COLOR_WHITE);
        if (i == MAX(choices_selected(radio), 0))
            widget_paint_focus(ring, SIDE / 2, context, painter);
        const Rect words = {SIDE + GAP, row.y, row.w - SIDE - GAP, row.h};
        if (radio->options)
            choices_paint_line(choices_line(radio, context, choices_text(radio, i), words), context,
                               painter);
    }
}

static WidgetRole radio_role(const void *self) {
    (void)self;
    return ROLE_RADIO_GROUP;
}

static Reaction radio_event(const void *self, const DrawContext *context, const InputEvent *event) {
    const int option = choices_target(self, event, radio_at(self, context, context->pointer),
                                      radio_at(self, context, event->at), 0, choices_count(self));
    return choices_react(self, event, option);
}

static void radio_furnish(void *self) {
    choices_set_text(self, "One\nTwo\nThree");
}

extern const ObjectType radio_type;

static const LabelVTable radio_label = {
    .any = VTABLE_HEAD(Radio, choices_drop, &radio_type.type),
    .layout = choices_layout,
    .set_text = choices_set_text,
};

static const WidgetVTable radio_widget = {
    .draw.any = VTABLE_HEAD(Radio, choices_drop, &radio_type.type),
    .draw.draw = radio_draw,
    .label = &radio_label,
    .role = radio_role,
    .draw.hit = radio_hit,
    .event = radio_event,
    .option_box = radio_option_box,
    CHOICES_SLOTS,
};

const ObjectType radio_type = {
    .type = WIDGET_TYPE("radio", Radio, radio_widget, radio_label),
    .title = "Radio group",
    .icon = "O10 10 7 O10 10 2",
    .properties = properties,
    .size = {160, 84},
    .furnish = radio_furnish,
};
