/* A slider of whole numbers with no label, as a plug-in. */
#include "catalog/dyndraw.h"

/* A test may vary these. */
#ifndef ROLE
#define ROLE ROLE_SLIDER
#endif
#ifndef ROUNDED
#define ROUNDED(number) round(number)
#endif
#ifndef PRESSED
#define PRESSED(stars, fraction) ((fraction) * (stars)->count)
#endif

typedef struct {
    double value, count;
} Stars;

static void stars_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Stars *stars = self;
    const Size size = {context->size.w * fmin(stars->value / stars->count, 1), context->size.h};
    paint_fill(painter, path_box(rect_of_size(size), 0), 0xf5a623ff);
}

static WidgetRole stars_role(const void *self) {
    (void)self;
    return ROLE;
}

static Reaction stars_event(const void *self, const DrawContext *context, const InputEvent *event) {
    const Stars *stars = self;
    const Scalar value = {SCALAR_NUMBER, .number = PRESSED(stars, event->at.x / context->size.w)};
    return event->kind == INPUT_PRESS ? (Reaction){.handled = true, .value = value} : (Reaction){0};
}

static Scalar stars_value(const void *self) {
    const Stars *stars = self;
    return (Scalar){SCALAR_NUMBER, .number = stars->value};
}

static void stars_set_value(void *self, Scalar value) {
    Stars *stars = self;
    const double number = scalar_to_number(value);
    if (!isnan(number))
        stars->value = clamp(ROUNDED(number), 0, round(stars->count));
}

static WidgetRange stars_range(const void *self) {
    const Stars *stars = self;
    return (WidgetRange){.max = round(stars->count), .step = 1};
}

static const Property properties[] = {
    {NUMBER(Stars, value, 0, 0, 10)},
    {NUMBER(Stars, count, 5, 1, 10)},
    {0},
};

static const ObjectType stars_type;

static const WidgetVTable stars_widget = {
    .draw.any = VTABLE_HEAD(Stars, NULL, &stars_type.type),
    .draw.draw = stars_draw,
    .draw.hit = widget_hit_box,
    .role = stars_role,
    .event = stars_event,
    .value = stars_value,
    .set_value = stars_set_value,
    .range = stars_range,
};

static const ObjectType stars_type = {
    .type = TYPE("stars", Stars, {&widget_trait, &stars_widget.draw.any}),
    .title = "Stars",
    .icon = "O10 10 5",
    .properties = properties,
    .size = {200, 40},
};

DYNDRAW_PLUGIN(&stars_type);
