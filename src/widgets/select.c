/* A select: one of a list of options. The host shows the list. */
#include "widgets/choices.h"

typedef struct {
    Choices choices;
    double radius;
} Select;

static const double ARROW_WIDTH = 28;

enum { PAGE = 10 };

static const Property properties[] = {
    {OPTIONS_NAMED("options")}, {SELECTED(0)}, {RADIUS(Select, 8)}, {FONT_SIZE(Choices, 14)},
    {FLAG(Choices, disabled)},  {0},
};

static void select_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Select *select = self;
    const Size size = context->size;
    const double margin = clamp(size.h * 0.3, 6, 12);
    LabelLayout line = choices_line(self, context, choices_value(self).text,
                                    (Rect){margin, 0, size.w - margin - ARROW_WIDTH, size.h});
    line.style.align = ALIGN_START;
    line.scrolls = true;
    widget_paint_field(select->radius, select->choices.disabled, context, painter);
    paint_fill(painter, path_crisp_box(rect_of_size(size), select->radius),
               color_faded(context->theme->text, context->pressed ? 0.07 : 0));
    choices_paint_line(line, context, painter);
    paint_icon(painter, "M6 8 L10 12 L14 8", (Point){size.w - ARROW_WIDTH / 2 - 2, size.h / 2},
               context->theme->muted);
}

static WidgetRole select_role(const void *self) {
    (void)self;
    return ROLE_SELECT;
}

static Reaction select_event(const void *self, const DrawContext *context,
                             const InputEvent *event) {
    (void)context;
    return choices_react(self, event, choices_target(self, event, -1, -1, 0, PAGE));
}

static void select_furnish(void *self) {
    choices_set_text(self, "One\nTwo\nThree");
}

extern const ObjectType select_type;

static const LabelVTable select_label = {
    .any = VTABLE_HEAD(Select, choices_drop, &select_type.type),
    .layout = choices_layout,
    .set_text = choices_set_text,
};

static const WidgetVTable select_widget = {
    .draw.any = VTABLE_HEAD(Select, choices_drop, &select_type.type),
    .draw.draw = select_draw,
    .label = &select_label,
    .role = select_role,
    .event = select_event,
    CHOICES_SLOTS,
};

const ObjectType select_type = {
    .type = WIDGET_TYPE("select", Select, select_widget, select_label),
    .title = "Select",
    .icon = "B2 5 16 10 2 M11 9 L13 11 L15 9",
    .properties = properties,
    .size = {180, 40},
    .furnish = select_furnish,
};
