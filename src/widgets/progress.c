/* A progress bar, with an optional label to its left. */
#include "widgets/ranged.h"

typedef struct {
    Ranged ranged;
    const char *follows;
} Progress;

static const double THICKNESS = 8;

static const Property properties[] = {
    {TEXT(Ranged, label)},
    {RANGED_NUMBER(min, 0)},
    {RANGED_NUMBER(max, 100)},
    {RANGED_NUMBER(value, 0), .purpose = PURPOSE_VALUE},
    {TEXT(Progress, follows), .panel.control = CONTROL_SLIDER_NAME},
    {FLAG(Ranged, disabled)},
    {0},
};

static void progress_drop(void *self) {
    properties_release(properties, self);
}

static void progress_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Rect track = ranged_track(self, context, THICKNESS);
    ranged_paint_track(self, context, track, track.w * ranged_fraction(self), painter);
    widget_paint_focus(track, THICKNESS / 2, context, painter);
    label_paint(ranged_layout(self, context), context, painter);
}

static WidgetRole progress_role(const void *self) {
    (void)self;
    return ROLE_PROGRESS;
}

static WidgetRange progress_range(const void *self) {
    const Ranged *ranged = self;
    return (WidgetRange){ranged->min, ranged->max, 0};
}

static const char *progress_follows(const void *self) {
    const Progress *progress = self;
    return progress->follows;
}

extern const ObjectType progress_type;

static const LabelVTable progress_label = {
    .any = VTABLE_HEAD(Progress, progress_drop, &progress_type.type),
    .layout = ranged_layout,
    .set_text = ranged_set_text,
};

static const WidgetVTable progress_widget = {
    .draw.any = VTABLE_HEAD(Progress, progress_drop, &progress_type.type),
    .draw.draw = progress_draw,
    .label = &progress_label,
    .role = progress_role,
    .range = progress_range,
    .follows = progress_follows,
    RANGED_SLOTS,
};

const ObjectType progress_type = {
    .type = WIDGET_TYPE("progress", Progress, progress_widget, progress_label),
    .title = "Progress bar",
    .icon = "B2 7 16 6 3 M5 10 H11",
    .properties = properties,
    .size = {200, 24},
    .furnish = ranged_furnish,
};
