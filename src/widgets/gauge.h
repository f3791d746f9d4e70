/* What a slider and a progress bar share: a number within a range, with a label to its left. Each
 * struct starts with a Gauge, so these methods go straight into its vtables. */
#pragma once

#include "object/widget.h"

typedef struct {
    const char *label;
    double min, max, value;
    bool disabled;
} Gauge;

#define GAUGE_NUMBER(member, initial) NUMBER(Gauge, member, initial, -1e12, 1e12)

/* The slots of a Widget table that are the same for both. */
#define GAUGE_SLOTS                                                                                \
    .draw.hit = widget_hit_box, .value = gauge_value, .set_value = gauge_set_value,                \
    .is_disabled = gauge_is_disabled

LabelLayout gauge_layout(const void *self, const DrawContext *context);
void gauge_set_text(void *self, const char *text);
Scalar gauge_value(const void *self);
void gauge_set_value(void *self, Scalar value);
bool gauge_is_disabled(const void *self);
void gauge_furnish(void *self);

/* How far the value is from min to max. */
double gauge_fraction(const Gauge *gauge);

/* The groove, in the room that the label leaves. */
Rect gauge_track(const Gauge *gauge, const DrawContext *context, double thickness);
void gauge_paint_track(const Gauge *gauge, const DrawContext *context, Rect track, double filled,
                       DynPainter painter);
