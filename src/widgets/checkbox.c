/* A checkbox, with its label to the right. */
#include "object/widget.h"
#include "trait/shared.h"

typedef struct {
    const char *label;
    double font_size;
    bool checked;
    bool disabled;
} Checkbox;

static const double SIDE = 18, GAP = 8;

static const Property properties[] = {
    {TEXT(Checkbox, label)},
    {FLAG(Checkbox, checked)},
    {FONT_SIZE(Checkbox, 14)},
    {FLAG(Checkbox, disabled)},
    {0},
};

static void checkbox_drop(void *self) {
    properties_release(properties, self);
}

static LabelLayout checkbox_layout(const void *self, const DrawContext *context) {
    const Checkbox *checkbox = self;
    return (LabelLayout){
        .text = checkbox->label,
        .style = {.font = draw_font(context, NULL),
                  .size = checkbox->font_size,
                  .align = ALIGN_LEFT,
                  .fit = TEXT_ONE_LINE},
        .color = checkbox->disabled ? context->theme->muted : context->theme->text,
        .box = {SIDE + GAP, 0, MAX(context->size.w - SIDE - GAP, 0), context->size.h},
    };
}

static void checkbox_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Checkbox *checkbox = self;
    const Theme *theme = context->theme;
    const Rect box = {0, (context->size.h - SIDE) / 2, SIDE, SIDE};
    const Color fill = widget_tint(checkbox->checked ? theme->accent : theme->surface, context,
                                   checkbox->disabled);
    const Color line = context->hovered ? theme->accent : color_mix(theme->line, theme->muted, 0.5);
    paint_plate(painter, box, 5, fill, checkbox->checked ? fill : line);
    if (checkbox->checked)
        paint_icon(painter, ICON_TICK, rect_center(box), COLOR_WHITE);
    widget_paint_focus(box, 5, context, painter);
    label_paint(checkbox_layout(self, context), context, painter);
}

static void checkbox_set_text(void *self, const char *text) {
    Checkbox *checkbox = self;
    shared_set_text(&checkbox->label, text);
}

static WidgetRole checkbox_role(const void *self) {
    (void)self;
    return ROLE_CHECK_BOX;
}

static Reaction checkbox_event(const void *self, const DrawContext *context,
                               const InputEvent *event) {
    const Checkbox *checkbox = self;
    (void)context;
    if (event->kind != INPUT_CLICK)
        return (Reaction){0};
    return (Reaction){true, .activated = true, .value = {SCALAR_FLAG, .flag = !checkbox->checked}};
}

static Scalar checkbox_value(const void *self) {
    const Checkbox *checkbox = self;
    return (Scalar){SCALAR_FLAG, .flag = checkbox->checked};
}

static void checkbox_set_value(void *self, Scalar value) {
    Checkbox *checkbox = self;
    checkbox->checked = scalar_to_flag(value);
}

static bool checkbox_is_disabled(const void *self) {
    const Checkbox *checkbox = self;
    return checkbox->disabled;
}

static void checkbox_furnish(void *self) {
    checkbox_set_text(self, "Checkbox");
}

extern const ObjectType checkbox_type;

static const LabelVTable checkbox_label = {
    .any = VTABLE_HEAD(Checkbox, checkbox_drop, &checkbox_type.type),
    .layout = checkbox_layout,
    .set_text = checkbox_set_text,
};

static const WidgetVTable checkbox_widget = {
    .draw.any = VTABLE_HEAD(Checkbox, checkbox_drop, &checkbox_type.type),
    .draw.draw = checkbox_draw,
    .draw.hit = widget_hit_box,
    .label = &checkbox_label,
    .role = checkbox_role,
    .event = checkbox_event,
    .value = checkbox_value,
    .set_value = checkbox_set_value,
    .is_disabled = checkbox_is_disabled,
};

const ObjectType checkbox_type = {
    .type = WIDGET_TYPE("checkbox", Checkbox, checkbox_widget, checkbox_label),
    .title = "Checkbox",
    .icon = "B3 3 14 14 3 M6.5 10.3 L9 12.7 L13.5 7.5",
    .properties = properties,
    .size = {160, 24},
    .furnish = checkbox_furnish,
};
