/* An upright cylinder, seen from a little above: a database. */
#include "shapes/shape.h"

static const Property properties[] = {SHAPE_PROPERTIES, {FLIP(Shape, flip_y)}, {0}};

/* Half the height of the ellipse at each end. */
static double bulge_of(Size size) {
    return MIN(size.w / 8, size.h / 6);
}

/* Half an ellipse, from the path's end to `to`, reaching `bulge` below them. */
static void add_arc(Path *path, Point to, double bulge) {
    const Point from = path->nodes[path->count - 1].at;
    const Point apex = {(from.x + to.x) / 2, to.y + bulge};
    path_quarter_to(path, (Point){from.x, apex.y}, apex);
    path_quarter_to(path, (Point){to.x, apex.y}, to);
}

static Path cylinder_outline(const void *self, const DrawContext *context) {
    (void)self;
    const double w = context->size.w, h = context->size.h, bulge = bulge_of(context->size);
    Path path = {0};
    path_move_to(&path, (Point){0, bulge});
    add_arc(&path, (Point){w, bulge}, -bulge);
    path_line_to(&path, (Point){w, h - bulge});
    add_arc(&path, (Point){0, h - bulge}, bulge);
    path_close(&path);
    return path;
}

static LabelLayout cylinder_layout(const void *self, const DrawContext *context) {
    const double bulge = context->size.h > 0 ? bulge_of(context->size) / context->size.h : 0;
    return shape_layout(self, context, (Rect){0, 2 * bulge, 1, 1 - 2.5 * bulge});
}

static void cylinder_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const double bulge = bulge_of(context->size);
    shape_paint(self, cylinder_outline(self, context), cylinder_layout(self, context), context,
                painter);
    Path upright = {0};
    path_move_to(&upright, (Point){0, bulge});
    add_arc(&upright, (Point){context->size.w, bulge}, bulge);
    g_auto(Path) rim = shape_flipped(self, upright, context);
    paint_stroke(painter, rim, shape_stroke(self));
}

static Rect cylinder_bounds(const void *self, const DrawContext *context) {
    return shape_bounds(self, cylinder_layout(self, context), context);
}

SHAPE_VTABLES(cylinder, Shape);

const ObjectType cylinder_type = {
    .type = SHAPE_TYPE(cylinder, Shape),
    .title = "Cylinder",
    .icon = "M4 5.5 C4 2 16 2 16 5.5 V14.5 C16 18 4 18 4 14.5 Z M4 5.5 C4 9 16 9 16 5.5",
    .properties = properties,
    .size = {120, 130},
    .furnish_mark = shape_furnish_mark,
};
