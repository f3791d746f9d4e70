/* A switch, with its label to the right. */
#include "widgets/toggle.h"

typedef Toggle Switch;

static const Size TRACK = {36, 20};

static LabelLayout switch_layout(const void *self, const DrawContext *context) {
    return toggle_layout(self, context, TRACK.w);
}

static void switch_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Switch *toggle = self;
    const Theme *theme = context->theme;
    const Rect track = {0, (context->size.h - TRACK.h) / 2, TRACK.w, TRACK.h};
    const double knob_width = TRACK.h + (context->pressed ? 4 : 0);
    const Rect knob = {toggle->checked ? TRACK.w - knob_width : 0, track.y, knob_width, TRACK.h};
    const Color off = color_mix(theme->line, theme->muted, 0.45);
    paint_fill(painter, path_crisp_box(track, TRACK.h / 2),
               widget_tint(toggle->checked ? theme->accent : off, context, toggle->disabled));
    paint_fill(painter, path_crisp_box(rect_grown(knob, -2), TRACK.h / 2 - 2), COLOR_WHITE);
    widget_paint_focus(track, TRACK.h / 2, context, painter);
    label_paint(switch_layout(self, context), context, painter);
}

static WidgetRole switch_role(const void *self) {
    (void)self;
    return ROLE_SWITCH;
}

static void switch_furnish(void *self) {
    toggle_set_text(self, "Switch");
}

extern const ObjectType switch_type;

static const LabelVTable switch_label = {
    .any = VTABLE_HEAD(Switch, toggle_drop, &switch_type.type),
    .layout = switch_layout,
    .set_text = toggle_set_text,
    .set_spans = toggle_set_spans,
};

static const WidgetVTable switch_widget = {
    .draw.any = VTABLE_HEAD(Switch, toggle_drop, &switch_type.type),
    .draw.draw = switch_draw,
    .label = &switch_label,
    .role = switch_role,
    TOGGLE_SLOTS,
};

const ObjectType switch_type = {
    .type = WIDGET_TYPE("switch", Switch, switch_widget, switch_label),
    .title = "Switch",
    .icon = "B2 5.5 16 9 4.5 O13.5 10 2",
    .properties = toggle_properties,
    .size = {160, 24},
    .furnish = switch_furnish,
};
