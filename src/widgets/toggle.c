#include "widgets/toggle.h"

static const double GAP = 8;

const Property toggle_properties[] = {
    RICH_TEXT(toggle, Toggle, label),
    {FLAG(Toggle, checked), .purpose = PURPOSE_VALUE},
    {FONT_SIZE(Toggle, 14)},
    {FLAG(Toggle, disabled)},
    {0},
};

void toggle_drop(void *self) {
    properties_release(toggle_properties, self);
}

LabelLayout toggle_layout(const Toggle *toggle, const DrawContext *context, double mark_width) {
    return (LabelLayout){
        .text = toggle->label,
        .style = {.font = draw_font(context, NULL),
                  .size = toggle->font_size,
                  .align = ALIGN_LEFT,
                  .fit = TEXT_ONE_LINE,
                  .spans = toggle->spans},
        .color = toggle->disabled ? context->theme->muted : context->theme->text,
        .box = {mark_width + GAP, 0, MAX(context->size.w - mark_width - GAP, 0), context->size.h},
    };
}

DEFINE_RICH_TEXT(extern, toggle, Toggle, label);

Reaction toggle_event(const void *self, const DrawContext *context, const InputEvent *event) {
    const Toggle *toggle = self;
    (void)context;
    if (event->kind != INPUT_CLICK)
        return (Reaction){0};
    return (Reaction){true, .activated = true, .value = {SCALAR_FLAG, .flag = !toggle->checked}};
}

Scalar toggle_value(const void *self) {
    const Toggle *toggle = self;
    return (Scalar){SCALAR_FLAG, .flag = toggle->checked};
}

void toggle_set_value(void *self, Scalar value) {
    Toggle *toggle = self;
    toggle->checked = scalar_to_flag(value);
}

bool toggle_is_disabled(const void *self) {
    const Toggle *toggle = self;
    return toggle->disabled;
}
