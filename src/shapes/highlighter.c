/* A wide, translucent freehand stroke. It is painted in one go, so it does not darken where it
 * crosses itself. */
#include "shapes/polyline.h"

/* Whatever colour is chosen, what is under it stays readable. */
static const double OPACITY = 0.4;

enum { USUAL_WIDTH = 20 };

static const Property properties[] = {
    {PROPERTY(Polyline, points, PROPERTY_POINTS, const Points *)},
    {STROKE(Polyline, 0xfacc15ff)},
    {STROKE_WIDTH_OF(Polyline, USUAL_WIDTH)},
    {0},
};

/* A grey has no tint to give, so it veils what is under it instead. */
static bool is_grey(Color color) {
    const double r = color_channel(color, 0), g = color_channel(color, 1),
                 b = color_channel(color, 2);
    return MAX(r, MAX(g, b)) - MIN(r, MIN(g, b)) < 0.1;
}

static void highlighter_draw(const void *self, const DrawContext *context, DynPainter painter) {
    Polyline faded = *(const Polyline *)self;
    faded.stroke = color_faded(faded.stroke, OPACITY);
    Stroke stroke = polyline_stroke(&faded);
    stroke.dash = is_grey(stroke.color) ? DASH_SOLID : DASH_HIGHLIGHT;
    g_auto(Path) path = polyline_freehand(self, context);
    paint_stroke(painter, path, stroke);
}

static void highlighter_furnish_mark(void *self, double scale) {
    Polyline *polyline = self;
    polyline->stroke_width = round(USUAL_WIDTH * scale);
}

extern const ObjectType highlighter_type;

static const DrawVTable highlighter_vtable = {
    .any = VTABLE_HEAD(Polyline, polyline_drop, &highlighter_type.type),
    .draw = highlighter_draw,
    .bounds = polyline_bounds,
    .outline = polyline_freehand,
};

const ObjectType highlighter_type = {
    .type = TYPE("highlighter", Polyline, {&draw_trait, &highlighter_vtable.any}),
    .title = "Highlighter",
    .icon = "M12.5 2.5 L17 7 L10.5 13 L6.5 9 Z M6.5 9 L4 14 H8.5 L10.5 13 M3 17.5 H17",
    .properties = properties,
    .furnish = polyline_furnish,
    .furnish_mark = highlighter_furnish_mark,
    .is_freehand = true,
};
