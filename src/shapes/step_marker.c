/* A step's number, on a disc with a rim that sets it off from any background. */
#include "object/draw.h"

#include <string.h>

typedef struct {
    int number;
    Color fill;
} StepMarker;

/* Of the disc's diameter. */
static const double RIM = 0.06, LARGEST_TEXT = 0.56, TEXT_WIDTH = 1.05;

static const Property properties[] = {
    {PROPERTY(StepMarker, number, PROPERTY_INDEX, int), .initial.index = 1, .max = 99999,
     .purpose = PURPOSE_COUNTER},
    {FILL(StepMarker, COLOR_MARK)},
    {0},
};

static Rect marker_bounds(const void *self, const DrawContext *context) {
    (void)self;
    const double side = MIN(context->size.w, context->size.h);
    return rect_around(rect_center(rect_of_size(context->size)), (Size){side, side});
}

static Path marker_outline(const void *self, const DrawContext *context) {
    return path_ellipse(marker_bounds(self, context));
}

static void marker_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const StepMarker *step = self;
    const Rect disc = marker_bounds(self, context);
    const Color ink = color_legible_on(step->fill);
    const NumberText digits = number_text(step->number);
    const double size = disc.w * MIN(LARGEST_TEXT, TEXT_WIDTH / (double)strlen(digits.text));
    const Rect inside = rect_grown(disc, -RIM * disc.w / 2);
    paint_fill(painter, path_ellipse(inside), step->fill);
    paint_stroke(painter, path_ellipse(inside), (Stroke){ink, RIM * disc.w, DASH_SOLID});
    if (size >= 1)
        paint_text(painter, digits.text,
                   (TextStyle){draw_font(context, NULL), MIN(size, 2000), .weight = WEIGHT_BOLD},
                   rect_center(disc), (Point){0.5, 0.5}, ink);
}

/* It is made to be a mark, and all its lengths follow its box. */
static void marker_furnish_mark(void *self, double scale) {
    (void)self, (void)scale;
}

extern const ObjectType step_marker_type;

static const DrawVTable marker_vtable = {
    .any = VTABLE_HEAD(StepMarker, NULL, &step_marker_type.type),
    .draw = marker_draw,
    .outline = marker_outline,
};

const ObjectType step_marker_type = {
    .type = TYPE("step", StepMarker, {&draw_trait, &marker_vtable.any}),
    .title = "Step number",
    .icon = "O10 10 7.5 M8.2 8 L10.4 6.5 V13.5",
    .properties = properties,
    .size = {36, 36},
    .furnish_mark = marker_furnish_mark,
};
