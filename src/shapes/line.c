/* A line through two or more points. */
#include "shapes/polyline.h"

static const Property properties[] = {POLYLINE_PROPERTIES, {0}};

static void line_draw(const void *self, const DrawContext *context, DynPainter painter) {
    g_auto(Path) path = polyline_outline(self, context);
    paint_stroke(painter, path, polyline_stroke(self));
}

extern const ObjectType line_type;

static const DrawVTable line_vtable = {
    .any = VTABLE_HEAD(Polyline, polyline_drop, &line_type.type),
    .draw = line_draw,
    .bounds = polyline_bounds,
    .outline = polyline_outline,
};

const ObjectType line_type = {
    .type = TYPE("line", Polyline, {&draw_trait, &line_vtable.any}),
    .title = "Line",
    .icon = "M4 16 L16 4",
    .properties = properties,
    .size = {140, 0},
    .furnish = polyline_furnish,
};
