/* A row of tabs. It holds no pages: its steps show and hide things, by the tab that is chosen. */
#include "widgets/choices.h"

typedef Choices Tabs;

static const Property properties[] = {
    {OPTIONS_NAMED("options")}, {SELECTED(0)}, {FONT_SIZE(Choices, 14)},
    {FLAG(Choices, disabled)},  {0},
};

static Rect tabs_option_box(const void *self, const DrawContext *context, int option) {
    const double width = context->size.w / MAX(choices_count(self), 1);
    return (Rect){option * width, 0, width, context->size.h};
}

static int tabs_at(const Tabs *tabs, const DrawContext *context, Point point) {
    return choices_part_at(point.x, tabs_option_box(tabs, context, 0).w, choices_count(tabs));
}

static void underline(Rect box, double thickness, Color color, DynPainter painter) {
    paint_fill(painter, path_crisp_box((Rect){box.x, box.h - thickness, box.w, thickness}, 0),
               color);
}

static void tabs_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Tabs *tabs = self;
    const Theme *theme = context->theme;
    const int pointed_at = tabs_at(tabs, context, context->pointer);
    underline(rect_of_size(context->size), 1, theme->field_line, painter);
    for (int i = 0; i < choices_count(tabs); i++) {
        const DrawContext own = choices_context(context, i == pointed_at);
        const Rect box = tabs_option_box(self, context, i), inner = rect_inset(box, 2, 4);
        LabelLayout line = choices_line(tabs, context, choices_text(tabs, i), inner);
        line.style.align = ALIGN_CENTER;
        line.style.weight = WEIGHT_MEDIUM;
        line.color = color_faded(i == tabs->selected ? theme->accent_text : theme->muted,
                                 tabs->disabled ? WIDGET_DISABLED_OPACITY : 1);
        paint_fill(painter, path_crisp_box(inner, 6),
                   widget_tint(COLOR_NONE, &own, tabs->disabled));
        choices_paint_line(line, context, painter);
        if (i == tabs->selected)
            underline(box, 2, widget_tint(theme->accent, &own, tabs->disabled), painter);
        if (i == MAX(choices_selected(tabs), 0))
            widget_paint_focus(rect_grown(inner, -2), 4, context, painter);
    }
}

static WidgetRole tabs_role(const void *self) {
    (void)self;
    return ROLE_TABS;
}

static Reaction tabs_event(const void *self, const DrawContext *context, const InputEvent *event) {
    const int option = choices_target(self, event, tabs_at(self, context, context->pointer),
                                      tabs_at(self, context, event->at), 0, choices_count(self));
    return choices_react(self, event, option);
}

static void tabs_furnish(void *self) {
    choices_set_text(self, "One\nTwo\nThree");
}

extern const ObjectType tabs_type;

static const LabelVTable tabs_label = {
    .any = VTABLE_HEAD(Tabs, choices_drop, &tabs_type.type),
    .layout = choices_layout,
    .set_text = choices_set_text,
};

static const WidgetVTable tabs_widget = {
    .draw.any = VTABLE_HEAD(Tabs, choices_drop, &tabs_type.type),
    .draw.draw = tabs_draw,
    .label = &tabs_label,
    .role = tabs_role,
    .draw.hit = widget_hit_box,
    .event = tabs_event,
    .option_box = tabs_option_box,
    CHOICES_SLOTS,
};

const ObjectType tabs_type = {
    .type = WIDGET_TYPE("tabs", Tabs, tabs_widget, tabs_label),
    .title = "Tabs",
    .icon = "M2 15 H18 M3 15 V6 H10 V15 M10 8 H16 V15",
    .properties = properties,
    .size = {270, 40},
    .furnish = tabs_furnish,
};
