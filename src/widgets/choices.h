/* What the widgets that offer options share: select, radio group, tabs, list and table. Each
 * struct starts with Choices, so these methods go straight into its vtables. */
#pragma once

#include "object/widget.h"

typedef struct {
    const Texts *options;
    double font_size;
    int selected;
    bool disabled;
} Choices;

#define OPTIONS_NAMED(key)                                                                         \
    .name = (key), .kind = PROPERTY_TEXTS, .offset = offsetof(Choices, options),                   \
    .size = sizeof(const Texts *), .group = "options"
#define SELECTED(value)                                                                            \
    PROPERTY(Choices, selected, PROPERTY_INDEX, int),                                              \
        .initial.index = (value), .purpose = PURPOSE_VALUE, .min = -1, .max = 1e6,                 \
        .group = "options"

/* The slots of a Widget table whose value is the text of its chosen option. */
#define CHOICES_SLOTS                                                                              \
    .value = choices_value, .set_value = choices_set_value, .options = choices_options,            \
    .selected = choices_selected, .is_disabled = choices_is_disabled

void choices_drop(void *self);

/* The label is the options, a line each. */
LabelLayout choices_layout(const void *self, const DrawContext *context);
void choices_set_text(void *self, const char *text);

Scalar choices_value(const void *self);
void choices_set_value(void *self, Scalar value);
const Texts *choices_options(const void *self);
int choices_selected(const void *self);
bool choices_is_disabled(const void *self);

int choices_count(const Choices *choices);
const char *choices_text(const Choices *choices, int option);

/* Chooses the option, unless it is -1. A key that leads nowhere new does not run the steps. */
Reaction choices_react(const Choices *choices, const InputEvent *event, int option);

/* The option that a click or a key is for, among those from `first` on, or -1. A click must end on
 * the option that was pressed. */
int choices_target(const void *self, const InputEvent *event, int pressed, int released, int first,
                   int page);

/* Which of `count` parts, each that long, a position is in, or -1. */
int choices_part_at(double position, double part, int count);

/* The context of one option, which is hovered or pressed only if the pointer is on it. */
DrawContext choices_context(const DrawContext *context, bool is_pointed_at);

/* One line of an option, cut short to fit the box. */
LabelLayout choices_line(const Choices *choices, const DrawContext *context, const char *text,
                         Rect box);
void choices_paint_line(LabelLayout line, const DrawContext *context, DynPainter painter);
