/* A button. As for every type: a struct, its property table, its methods, and their tables. */
#include "object/widget.h"
#include "trait/shared.h"

typedef struct {
    const char *label;
    double radius;
    double font_size;
    int variant;
    Color fill; /* none: the variant's own */
    bool disabled;
} Button;

enum { PRIMARY, SECONDARY, LINK, QUIET };
static const char *const variants[] = {"primary", "secondary", "link", "quiet", NULL};

static const Property properties[] = {
    {TEXT(Button, label)},
    {CHOICE(Button, variant, variants), .purpose = PURPOSE_PROMINENCE},
    {FILL(Button, COLOR_NONE)},
    {RADIUS(Button, 8)},
    {FONT_SIZE(Button, 14)},
    {FLAG(Button, disabled)},
    {0},
};

static void button_drop(void *self) {
    properties_release(properties, self);
}

static Color button_fill(const Button *button, const Theme *theme) {
    const Color own[] = {theme->accent, theme->surface, COLOR_NONE, COLOR_NONE};
    return button->fill != COLOR_NONE ? button->fill : own[button->variant];
}

static Color button_ink(const Button *button, const Theme *theme) {
    if (button->variant == LINK)
        return theme->accent_text;
    const bool is_colored = button->variant == PRIMARY || button->fill != COLOR_NONE;
    return is_colored ? color_legible_on(button_fill(button, theme)) : theme->text;
}

static LabelLayout button_layout(const void *self, const DrawContext *context) {
    const Button *button = self;
    const Color ink = button_ink(button, context->theme);
    const bool fades = button->disabled && ink != COLOR_WHITE; /* white is faint on a faded fill */
    return (LabelLayout){
        .text = button->label,
        .style = {.font = draw_font(context, NULL),
                  .size = button->font_size,
                  .weight = WEIGHT_MEDIUM,
                  .align = ALIGN_CENTER,
                  .fit = context->cursor ? TEXT_ONE_LINE : TEXT_ELLIPSIS},
        .color = color_faded(ink, fades ? WIDGET_DISABLED_OPACITY : 1),
        .box = rect_inset(rect_of_size(context->size), 4, 0),
    };
}

static void button_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Button *button = self;
    const Rect box = rect_of_size(context->size);
    const Color fill = widget_tint(button_fill(button, context->theme), context, button->disabled);
    const Color border = button->variant == SECONDARY ? context->theme->line : fill;
    paint_plate(painter, box, button->radius, fill, border);
    widget_paint_focus(box, button->radius, context, painter);
    label_paint(button_layout(self, context), context, painter);
}

static void button_set_text(void *self, const char *text) {
    Button *button = self;
    shared_set_text(&button->label, text);
}

static WidgetRole button_role(const void *self) {
    (void)self;
    return ROLE_BUTTON;
}

static bool button_is_disabled(const void *self) {
    const Button *button = self;
    return button->disabled;
}

static void button_furnish(void *self) {
    button_set_text(self, "Button");
}

static void button_furnish_secondary(void *self) {
    Button *button = self;
    button_set_text(self, "Cancel");
    button->variant = SECONDARY;
}

static void button_furnish_link(void *self) {
    Button *button = self;
    button_set_text(self, "Link");
    button->variant = LINK;
}

static const Preset presets[] = {
    {"button-secondary", "Secondary button", {120, 40}, .furnish = button_furnish_secondary},
    {"button-link", "Link", {120, 32}, .furnish = button_furnish_link},
    {0},
};

extern const ObjectType button_type;

static const LabelVTable button_label = {
    .any = VTABLE_HEAD(Button, button_drop, &button_type.type),
    .layout = button_layout,
    .set_text = button_set_text,
};

static const WidgetVTable button_widget = {
    .draw.any = VTABLE_HEAD(Button, button_drop, &button_type.type),
    .draw.draw = button_draw,
    .draw.hit = widget_hit_box,
    .label = &button_label,
    .role = button_role,
    .is_disabled = button_is_disabled,
};

const ObjectType button_type = {
    .type = WIDGET_TYPE("button", Button, button_widget, button_label),
    .title = "Button",
    .icon = "B2 5.5 16 9 3 M7 10 H13",
    .properties = properties,
    .size = {120, 40},
    .furnish = button_furnish,
    .presets = presets,
};
