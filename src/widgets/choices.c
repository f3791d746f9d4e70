#include "widgets/choices.h"

#include "trait/shared.h"

#include <string.h>

void choices_drop(void *self) {
    const Choices *choices = self;
    shared_unref(choices->options);
}

int choices_count(const Choices *choices) {
    return (int)LIST_COUNT(choices->options);
}

const char *choices_text(const Choices *choices, int option) {
    return option >= 0 ? texts_at(choices->options, (size_t)option) : "";
}

LabelLayout choices_layout(const void *self, const DrawContext *context) {
    const Choices *choices = self;
    const char *lines = texts_as_lines(choices->options);
    return label_as_sheet(choices_line(choices, context, lines, (Rect){0}), context, context->size);
}

void choices_set_text(void *self, const char *text) {
    Choices *choices = self;
    g_autofree char *lines = g_strchomp(g_strdup(text));
    shared_unref(choices->options);
    choices->options = texts_from_lines(lines);
}

int choices_selected(const void *self) {
    const Choices *choices = self;
    return choices->selected < choices_count(choices) ? choices->selected : -1;
}

Scalar choices_value(const void *self) {
    return (Scalar){SCALAR_TEXT, .text = choices_text(self, choices_selected(self))};
}

void choices_set_value(void *self, Scalar value) {
    Choices *choices = self;
    for (int i = 0; i < choices_count(choices); i++)
        if (value.kind == SCALAR_TEXT ? strcmp(choices_text(choices, i), value.text) == 0
                                      : scalar_to_number(value) == i) {
            choices->selected = i;
            return;
        }
}

const Texts *choices_options(const void *self) {
    const Choices *choices = self;
    return choices->options;
}

bool choices_is_disabled(const void *self) {
    const Choices *choices = self;
    return choices->disabled;
}

static int key_target(const Choices *choices, const InputEvent *event, int first, int page) {
    const int now = MAX(choices_selected(choices), first - 1), last = choices_count(choices) - 1;
    switch (event->key) {
    case KEY_ENTER:
    case ' ':
        return MAX(now, first);
    case KEY_UP:
    case KEY_LEFT:
        return MAX(now - 1, first);
    case KEY_DOWN:
    case KEY_RIGHT:
        return MIN(now + 1, last);
    case KEY_PAGE_UP:
        return MAX(now - page, first);
    case KEY_PAGE_DOWN:
        return MIN(now + page, last);
    case KEY_HOME:
        return first;
    case KEY_END:
        return last;
    default:
        return texts_find_typed(choices->options, first, now, event->text);
    }
}

int choices_target(const void *self, const InputEvent *event, int pressed, int released, int first,
                   int page) {
    if (choices_count(self) <= first || (event->kind != INPUT_KEY && event->kind != INPUT_CLICK))
        return -1;
    if (event->key)
        return key_target(self, event, first, page);
    return pressed == released ? released : -1;
}

Reaction choices_react(const Choices *choices, const InputEvent *event, int option) {
    if (option < 0 || (event->kind == INPUT_KEY && option == choices->selected))
        return (Reaction){.handled = option >= 0};
    return (Reaction){true, .activated = true, .value = {SCALAR_NUMBER, .number = option}};
}

int choices_part_at(double position, double part, int count) {
    return position >= 0 && position < part * count ? MIN((int)(position / part), count - 1) : -1;
}

DrawContext choices_context(const DrawContext *context, bool is_pointed_at) {
    DrawContext own = *context;
    own.hovered &= is_pointed_at;
    own.pressed &= is_pointed_at;
    return own;
}

LabelLayout choices_line(const Choices *choices, const DrawContext *context, const char *text,
                         Rect box) {
    return (LabelLayout){
        .text = text,
        .style = {.font = draw_font(context, NULL),
                  .size = choices->font_size,
                  .align = ALIGN_LEFT,
                  .fit = TEXT_ELLIPSIS},
        .color = choices->disabled ? context->theme->muted : context->theme->text,
        .box = box,
    };
}

void choices_paint_line(LabelLayout line, const DrawContext *context, DynPainter painter) {
    if (line.box.w > 0)
        label_paint(line, &(DrawContext){.size = context->size, .theme = context->theme}, painter);
}
