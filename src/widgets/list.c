/* A list that scrolls, in which one row can be chosen. */
#include "widgets/rows.h"

typedef Rows List;

static const Property properties[] = {
    {OPTIONS_NAMED("options")}, {SELECTED(-1)},
    {RADIUS(List, 8)},          {FONT_SIZE(Choices, 14)},
    {FLAG(Choices, disabled)},  {0},
};

static void list_paint_row(const List *list, const DrawContext *context, int row, LabelLayout line,
                           DynPainter painter) {
    (void)list, (void)row;
    choices_paint_line(line, context, painter);
}

static void list_draw(const void *self, const DrawContext *context, DynPainter painter) {
    rows_draw(self, context, 0, list_paint_row, painter);
}

static WidgetRole list_role(const void *self) {
    (void)self;
    return ROLE_LIST;
}

static Reaction list_event(const void *self, const DrawContext *context, const InputEvent *event) {
    return rows_event(self, context, event, 0);
}

static void list_furnish(void *self) {
    List *list = self;
    choices_set_text(self, "One\nTwo\nThree\nFour\nFive\nSix");
    list->choices.selected = 0;
}

extern const ObjectType list_type;

static const LabelVTable list_label = {
    .any = VTABLE_HEAD(List, choices_drop, &list_type.type),
    .layout = choices_layout,
    .set_text = choices_set_text,
};

static const WidgetVTable list_widget = {
    .draw.any = VTABLE_HEAD(List, choices_drop, &list_type.type),
    .draw.draw = list_draw,
    .label = &list_label,
    .role = list_role,
    .draw.hit = widget_hit_box,
    .event = list_event,
    .option_box = rows_option_box,
    CHOICES_SLOTS,
};

const ObjectType list_type = {
    .type = WIDGET_TYPE("list", List, list_widget, list_label),
    .title = "List",
    .icon = "B3 3 14 14 2 M6 7 H14 M6 10 H14 M6 13 H14",
    .properties = properties,
    .size = {200, 128},
    .furnish = list_furnish,
};
