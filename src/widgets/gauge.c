#include "widgets/gauge.h"

#include "trait/shared.h"

LabelLayout gauge_layout(const void *self, const DrawContext *context) {
    const Gauge *gauge = self;
    return (LabelLayout){
        .text = gauge->label,
        .style = {.font = draw_font(context, NULL),
                  .size = 14,
                  .align = ALIGN_LEFT,
                  .fit = TEXT_ONE_LINE},
        .color = gauge->disabled ? context->theme->muted : context->theme->text,
        .box = {0, 0, context->size.w * 0.35, context->size.h},
        .scrolls = true,
    };
}

void gauge_set_text(void *self, const char *text) {
    Gauge *gauge = self;
    shared_set_text(&gauge->label, text);
}

static double gauge_within(const Gauge *gauge, double value) {
    return clamp(value, MIN(gauge->min, gauge->max), MAX(gauge->min, gauge->max));
}

Scalar gauge_value(const void *self) {
    const Gauge *gauge = self;
    return (Scalar){SCALAR_NUMBER, .number = gauge_within(gauge, gauge->value)};
}

void gauge_set_value(void *self, Scalar value) {
    Gauge *gauge = self;
    if (!isnan(scalar_to_number(value)))
        gauge->value = gauge_within(gauge, scalar_to_number(value));
}

bool gauge_is_disabled(const void *self) {
    const Gauge *gauge = self;
    return gauge->disabled;
}

void gauge_furnish(void *self) {
    Gauge *gauge = self;
    gauge->value = 50;
}

double gauge_fraction(const Gauge *gauge) {
    const double range = gauge->max - gauge->min;
    return range != 0 ? (gauge_value(gauge).number - gauge->min) / range : 0;
}

Rect gauge_track(const Gauge *gauge, const DrawContext *context, double thickness) {
    const double left = *gauge->label ? gauge_layout(gauge, context).box.w : 0;
    return (Rect){left, (context->size.h - thickness) / 2, context->size.w - left, thickness};
}

void gauge_paint_track(const Gauge *gauge, const DrawContext *context, Rect track, double filled,
                       DynPainter painter) {
    paint_fill(painter, path_crisp_box(track, track.h / 2), context->theme->track);
    if (filled > 0)
        paint_fill(painter, path_crisp_box((Rect){track.x, track.y, filled, track.h}, track.h / 2),
                   widget_tint(context->theme->accent, context, gauge->disabled));
}
