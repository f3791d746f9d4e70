/* What a checkbox and a switch share: all but their looks. */
#pragma once

#include "object/widget.h"

typedef struct {
    const char *label;
    const Spans *spans;
    double font_size;
    bool checked;
    bool disabled;
} Toggle;

extern const Property toggle_properties[];

/* The slots of a Widget table that are the same for a checkbox and a switch. */
#define TOGGLE_SLOTS                                                                               \
    .draw.hit = widget_hit_box, .event = toggle_event, .value = toggle_value,                      \
    .set_value = toggle_set_value, .is_disabled = toggle_is_disabled

void toggle_drop(void *self);

/* The label's layout, to the right of a box or a switch that is `mark_width` wide. */
LabelLayout toggle_layout(const Toggle *toggle, const DrawContext *context, double mark_width);
DECLARE_RICH_TEXT(extern, toggle);

Reaction toggle_event(const void *self, const DrawContext *context, const InputEvent *event);
Scalar toggle_value(const void *self);
void toggle_set_value(void *self, Scalar value);
bool toggle_is_disabled(const void *self);
