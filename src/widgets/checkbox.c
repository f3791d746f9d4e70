/* A checkbox, with its label to the right. */
#include "widgets/toggle.h"

typedef Toggle Checkbox;

static const double SIDE = 18;

static LabelLayout checkbox_layout(const void *self, const DrawContext *context) {
    return toggle_layout(self, context, SIDE);
}

static void checkbox_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Checkbox *checkbox = self;
    const Rect box = {0, (context->size.h - SIDE) / 2, SIDE, SIDE};
    widget_paint_mark(box, 5, checkbox->checked, checkbox->disabled, context, painter);
    if (checkbox->checked)
        paint_icon(painter, ICON_TICK, rect_center(box), COLOR_WHITE);
    widget_paint_focus(box, 5, context, painter);
    label_paint(checkbox_layout(self, context), context, painter);
}

static WidgetRole checkbox_role(const void *self) {
    (void)self;
    return ROLE_CHECK_BOX;
}

static void checkbox_furnish(void *self) {
    toggle_set_text(self, "Checkbox");
}

extern const ObjectType checkbox_type;

static const LabelVTable checkbox_label = {
    .any = VTABLE_HEAD(Checkbox, toggle_drop, &checkbox_type.type),
    .layout = checkbox_layout,
    .set_text = toggle_set_text,
    .set_spans = toggle_set_spans,
};

static const WidgetVTable checkbox_widget = {
    .draw.any = VTABLE_HEAD(Checkbox, toggle_drop, &checkbox_type.type),
    .draw.draw = checkbox_draw,
    .label = &checkbox_label,
    .role = checkbox_role,
    TOGGLE_SLOTS,
};

const ObjectType checkbox_type = {
    .type = WIDGET_TYPE("checkbox", Checkbox, checkbox_widget, checkbox_label),
    .title = "Checkbox",
    .icon = "B3 3 14 14 3 M6.5 10.3 L9 12.7 L13.5 7.5",
    .properties = toggle_properties,
    .size = {160, 24},
    .furnish = checkbox_furnish,
};
