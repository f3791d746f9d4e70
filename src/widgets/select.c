/* A select: one of a list of options. The host shows the list. */
#include "object/widget.h"
#include "trait/shared.h"

#include <string.h>

typedef struct {
    const Texts *options;
    double radius;
    double font_size;
    int selected;
    bool disabled;
} Select;

static const double ARROW_WIDTH = 28;

static const Property properties[] = {
    {PROPERTY(Select, options, PROPERTY_TEXTS, const Texts *)},
    {PROPERTY(Select, selected, PROPERTY_INDEX, int), .min = -1, .max = 1e6},
    {RADIUS(Select, 8)},
    {FONT_SIZE(Select, 14)},
    {FLAG(Select, disabled)},
    {0},
};

static void select_drop(void *self) {
    properties_release(properties, self);
}

static int select_count(const Select *select) {
    return (int)LIST_COUNT(select->options);
}

static bool select_has_choice(const Select *select) {
    return select->selected >= 0 && select->selected < select_count(select);
}

static Scalar select_value(const void *self) {
    const Select *select = self;
    const Symbol chosen = select_has_choice(select) ? select->options->at[select->selected] : 0;
    return (Scalar){SCALAR_TEXT, .text = symbol_text(chosen)};
}

static LabelLayout select_layout(const void *self, const DrawContext *context) {
    const Select *select = self;
    const double margin = clamp(context->size.h * 0.3, 6, 12);
    return (LabelLayout){
        .text = select_value(self).text,
        .style = {.font = draw_font(context, NULL),
                  .size = select->font_size,
                  .fit = context->cursor ? TEXT_ONE_LINE : TEXT_ELLIPSIS},
        .color = select->disabled ? context->theme->muted : context->theme->text,
        .box = {margin, 0, MAX(context->size.w - margin - ARROW_WIDTH, 0), context->size.h},
        .scrolls = true,
    };
}

static void select_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Select *select = self;
    widget_paint_field(select->radius, select->disabled, context, painter);
    label_paint(select_layout(self, context), context, painter);
    paint_icon(painter, "M6 8 L10 12 L14 8",
               (Point){context->size.w - ARROW_WIDTH / 2 - 2, context->size.h / 2},
               context->theme->muted);
}

/* Renames the chosen option, or adds one if none is chosen. */
static void select_set_text(void *self, const char *text) {
    Select *select = self;
    const int count = select_count(select);
    if (!select_has_choice(select))
        select->selected = count;
    Texts *options = LIST_NEW(Texts, (size_t)MAX(count, select->selected + 1));
    for (int i = 0; i < count; i++)
        options->at[i] = select->options->at[i];
    options->at[select->selected] = symbol_intern(text);
    shared_unref(select->options);
    select->options = options;
}

static WidgetRole select_role(const void *self) {
    (void)self;
    return ROLE_SELECT;
}

static Reaction select_event(const void *self, const DrawContext *context,
                             const InputEvent *event) {
    const Select *select = self;
    (void)context;
    const int step = input_is_key(event, KEY_DOWN) - input_is_key(event, KEY_UP);
    const int next = select->selected + step;
    if (step == 0 || next < 0 || next >= select_count(select))
        return (Reaction){.handled = step != 0};
    return (Reaction){true, .activated = true, .value = {SCALAR_NUMBER, .number = next}};
}

static void select_set_value(void *self, Scalar value) {
    Select *select = self;
    for (int i = 0; i < select_count(select); i++)
        if (value.kind == SCALAR_TEXT ? strcmp(symbol_text(select->options->at[i]), value.text) == 0
                                      : scalar_to_number(value) == i) {
            select->selected = i;
            return;
        }
}

static const Texts *select_options(const void *self) {
    const Select *select = self;
    return select->options;
}

static int select_selected(const void *self) {
    const Select *select = self;
    return select_has_choice(select) ? select->selected : -1;
}

static bool select_is_disabled(const void *self) {
    const Select *select = self;
    return select->disabled;
}

static void select_furnish(void *self) {
    Select *select = self;
    select->options = texts_from_lines("One\nTwo\nThree");
}

extern const ObjectType select_type;

static const LabelVTable select_label = {
    .any = VTABLE_HEAD(Select, select_drop, &select_type.type),
    .layout = select_layout,
    .set_text = select_set_text,
};

static const WidgetVTable select_widget = {
    .draw.any = VTABLE_HEAD(Select, select_drop, &select_type.type),
    .draw.draw = select_draw,
    .label = &select_label,
    .role = select_role,
    .event = select_event,
    .value = select_value,
    .set_value = select_set_value,
    .options = select_options,
    .selected = select_selected,
    .is_disabled = select_is_disabled,
};

const ObjectType select_type = {
    .type = WIDGET_TYPE("select", Select, select_widget, select_label),
    .title = "Select",
    .icon = "B2 5 16 10 2 M11 9 L13 11 L15 9",
    .properties = properties,
    .size = {180, 40},
    .furnish = select_furnish,
};
