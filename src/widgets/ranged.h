/* What a slider and a progress bar share: a number within a range, with a label to its left. Each
 * struct starts with a Ranged, so these methods go straight into its vtables. */
#pragma once

#include "object/widget.h"

typedef struct {
    const char *label;
    double min, max, value;
    bool disabled;
} Ranged;

#define RANGED_NUMBER(member, initial) NUMBER(Ranged, member, initial, -1e12, 1e12)

/* The slots of a Widget table that are the same for a slider and a progress bar. */
#define RANGED_SLOTS                                                                               \
    .draw.hit = widget_hit_box, .value = ranged_value, .set_value = ranged_set_value,              \
    .is_disabled = ranged_is_disabled

LabelLayout ranged_layout(const void *self, const DrawContext *context);
void ranged_set_text(void *self, const char *text);
Scalar ranged_value(const void *self);
void ranged_set_value(void *self, Scalar value);
bool ranged_is_disabled(const void *self);
void ranged_furnish(void *self);

/* How far the value is from min to max. */
double ranged_fraction(const Ranged *ranged);

/* The groove, in the room that the label leaves. */
Rect ranged_track(const Ranged *ranged, const DrawContext *context, double thickness);
void ranged_paint_track(const Ranged *ranged, const DrawContext *context, Rect track, double filled,
                        DynPainter painter);
