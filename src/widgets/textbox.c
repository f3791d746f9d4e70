/* A text box. The editing is the host's: this says only where the text goes. */
#include "object/widget.h"
#include "trait/shared.h"

typedef struct {
    const char *text;
    const char *placeholder;
    double radius;
    double font_size;
    bool password;
    bool multiline;
    bool required, email;
    bool disabled;
} TextBox;

static bool textbox_is_secret(const void *self) {
    const TextBox *textbox = self;
    return textbox->password;
}

/* Or switching the flag off would show, and save, what was typed in secret. */
static void textbox_set_password(void *self, Value value) {
    TextBox *textbox = self;
    if (textbox->password && !value.flag)
        shared_set_text(&textbox->text, "");
    textbox->password = value.flag;
}

static const Property properties[] = {
    {TEXT(TextBox, text), .is_secret = textbox_is_secret, .purpose = PURPOSE_VALUE},
    {TEXT(TextBox, placeholder)},
    {FLAG(TextBox, password), .set = textbox_set_password},
    {FLAG(TextBox, multiline)},
    {FLAG(TextBox, required), .purpose = PURPOSE_REQUIRED},
    {FLAG(TextBox, email), .purpose = PURPOSE_EMAIL, .title = "An email"},
    {RADIUS(TextBox, 8)},
    {FONT_SIZE(TextBox, 14)},
    {FLAG(TextBox, disabled)},
    {0},
};

static void textbox_drop(void *self) {
    properties_release(properties, self);
}

static LabelLayout textbox_layout(const void *self, const DrawContext *context) {
    const TextBox *textbox = self;
    const bool multiline = textbox->multiline && !textbox->password;
    const double margin = clamp(context->size.h * 0.3, 6, 12);
    return (LabelLayout){
        .text = textbox->text,
        .placeholder = textbox->placeholder,
        .style = {.font = draw_font(context, NULL),
                  .size = textbox->font_size,
                  .fit = multiline ? TEXT_WRAP : TEXT_ONE_LINE},
        .color = textbox->disabled ? context->theme->muted : context->theme->text,
        .box = rect_inset(rect_of_size(context->size), margin, multiline ? margin - 2 : 1),
        .at_top = multiline,
        .scrolls = true,
        .multiline = multiline,
        .secret = textbox->password,
    };
}

static void textbox_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const TextBox *textbox = self;
    const LabelLayout layout = textbox_layout(self, context);
    widget_paint_field(textbox->radius, textbox->disabled, context, painter);
    if (!*(context->cursor ? context->cursor->shown : textbox->text)) {
        LabelLayout hint = layout;
        hint.text = layout.placeholder;
        hint.color = color_faded(context->theme->muted, 0.85);
        hint.secret = false;
        label_paint(hint, &(DrawContext){.size = context->size, .theme = context->theme}, painter);
    }
    label_paint(layout, context, painter);
    widget_paint_fault(textbox->radius, context, painter);
}

static void textbox_set_text(void *self, const char *text) {
    TextBox *textbox = self;
    shared_set_text(&textbox->text, text);
}

static WidgetRole textbox_role(const void *self) {
    (void)self;
    return ROLE_TEXT_BOX;
}

static Scalar textbox_value(const void *self) {
    const TextBox *textbox = self;
    return (Scalar){SCALAR_TEXT, .text = textbox->text};
}

static void textbox_set_value(void *self, Scalar value) {
    g_autofree char *text = scalar_to_text(value);
    textbox_set_text(self, text);
}

static bool textbox_is_disabled(const void *self) {
    const TextBox *textbox = self;
    return textbox->disabled;
}

static void textbox_set_placeholder(void *self, const char *text) {
    TextBox *textbox = self;
    shared_set_text(&textbox->placeholder, text);
}

static void textbox_furnish(void *self) {
    textbox_set_placeholder(self, "Type here");
}

static void textbox_furnish_multiline(void *self) {
    TextBox *textbox = self;
    textbox_furnish(self);
    textbox->multiline = true;
}

static void textbox_furnish_password(void *self) {
    TextBox *textbox = self;
    shared_set_text(&textbox->placeholder, "Password");
    textbox->password = true;
}

static const Preset presets[] = {
    {"textbox-multi-line", "Text area", {220, 100}, .furnish = textbox_furnish_multiline},
    {"textbox-password", "Password box", {220, 40}, .furnish = textbox_furnish_password},
    {0},
};

extern const ObjectType textbox_type;

static const LabelVTable textbox_label = {
    .any = VTABLE_HEAD(TextBox, textbox_drop, &textbox_type.type),
    .layout = textbox_layout,
    .set_text = textbox_set_text,
    .set_placeholder = textbox_set_placeholder,
};

static const WidgetVTable textbox_widget = {
    .draw.any = VTABLE_HEAD(TextBox, textbox_drop, &textbox_type.type),
    .draw.draw = textbox_draw,
    .label = &textbox_label,
    .role = textbox_role,
    .value = textbox_value,
    .set_value = textbox_set_value,
    .is_disabled = textbox_is_disabled,
};

const ObjectType textbox_type = {
    .type = WIDGET_TYPE("textbox", TextBox, textbox_widget, textbox_label),
    .title = "Text box",
    .icon = "B2 5 16 10 2 M6 8 V12",
    .properties = properties,
    .size = {220, 40},
    .furnish = textbox_furnish,
    .presets = presets,
};
