#include "widgets/ranged.h"

#include "trait/shared.h"

LabelLayout ranged_layout(const void *self, const DrawContext *context) {
    const Ranged *ranged = self;
    return (LabelLayout){
        .text = ranged->label,
        .style = {.font = draw_font(context, NULL),
                  .size = 14,
                  .align = ALIGN_LEFT,
                  .fit = TEXT_ONE_LINE},
        .color = ranged->disabled ? context->theme->muted : context->theme->text,
        .box = {0, 0, context->size.w * 0.35, context->size.h},
        .scrolls = true,
    };
}

void ranged_set_text(void *self, const char *text) {
    Ranged *ranged = self;
    shared_set_text(&ranged->label, text);
}

static double ranged_within(const Ranged *ranged, double value) {
    return clamp(value, MIN(ranged->min, ranged->max), MAX(ranged->min, ranged->max));
}

Scalar ranged_value(const void *self) {
    const Ranged *ranged = self;
    return (Scalar){SCALAR_NUMBER, .number = ranged_within(ranged, ranged->value)};
}

void ranged_set_value(void *self, Scalar value) {
    Ranged *ranged = self;
    if (!isnan(scalar_to_number(value)))
        ranged->value = ranged_within(ranged, scalar_to_number(value));
}

bool ranged_is_disabled(const void *self) {
    const Ranged *ranged = self;
    return ranged->disabled;
}

void ranged_furnish(void *self) {
    Ranged *ranged = self;
    ranged->value = 50;
}

double ranged_fraction(const Ranged *ranged) {
    const double range = ranged->max - ranged->min;
    return range != 0 ? (ranged_value(ranged).number - ranged->min) / range : 0;
}

Rect ranged_track(const Ranged *ranged, const DrawContext *context, double thickness) {
    const double left = *ranged->label ? ranged_layout(ranged, context).box.w : 0;
    return (Rect){left, (context->size.h - thickness) / 2, context->size.w - left, thickness};
}

void ranged_paint_track(const Ranged *ranged, const DrawContext *context, Rect track, double filled,
                        DynPainter painter) {
    paint_fill(painter, path_crisp_box(track, track.h / 2), context->theme->track);
    if (filled > 0)
        paint_fill(painter, path_crisp_box((Rect){track.x, track.y, filled, track.h}, track.h / 2),
                   widget_tint(context->theme->accent, context, ranged->disabled));
}
