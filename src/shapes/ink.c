/* A freehand stroke. */
#include "shapes/polyline.h"

static const Property properties[] = {POLYLINE_PROPERTIES, {0}};

/* Points closer than this are already as smooth as a curve through them would be. */
static const double SMOOTH_SPACING = 5;

/* Rounds each corner between the middles of its two sides. */
static Path ink_outline(const void *self, const DrawContext *context) {
    g_auto(Path) corners = polyline_outline(self, context);
    Path path = {0};
    for (unsigned i = 0; i < corners.count; i++) {
        const Point at = corners.nodes[i].at;
        const bool is_end = i == 0 || i + 1 == corners.count;
        if (is_end || point_distance(corners.nodes[i - 1].at, at) < SMOOTH_SPACING) {
            path_line_to(&path, at);
            continue;
        }
        path_line_to(&path, point_mix(corners.nodes[i - 1].at, at, 0.5));
        path_quadratic_to(&path, at, point_mix(at, corners.nodes[i + 1].at, 0.5));
    }
    return path;
}

static void ink_draw(const void *self, const DrawContext *context, DynPainter painter) {
    g_auto(Path) path = ink_outline(self, context);
    paint_stroke(painter, path, polyline_stroke(self));
}

extern const ObjectType ink_type;

static const DrawVTable ink_vtable = {
    .any = VTABLE_HEAD(Polyline, polyline_drop, &ink_type.type),
    .draw = ink_draw,
    .bounds = polyline_bounds,
    .outline = ink_outline,
};

const ObjectType ink_type = {
    .type = TYPE("ink", Polyline, {&draw_trait, &ink_vtable.any}),
    .title = "Pen",
    .icon = "M2.5 15 C4.5 7 7 3.5 8.5 5.5 C10 7.5 8.5 13 10.5 13.5 C12.5 14 14 8.5 17.5 8.5",
    .properties = properties,
    .furnish = polyline_furnish,
};
