/* A triangle that stands on the bottom of its box. */
#include "shapes/shape.h"

typedef struct {
    Shape shape;
    double radius;
} Triangle;

static const Property properties[] = {
    SHAPE_PROPERTIES,
    {RADIUS(Triangle, 0)},
    {FLIP(Shape, flip_y)},
    {0},
};

static Path triangle_outline(const void *self, const DrawContext *context) {
    const Triangle *triangle = self;
    return shape_flipped(self, shape_radial(3, 1, triangle->radius, context), context);
}

PLAIN_SHAPE_VTABLES(triangle, Triangle, (Rect){0.2, 0.45, 0.6, 0.55});

const ObjectType triangle_type = {
    .type = SHAPE_TYPE(triangle, Triangle),
    .title = "Triangle",
    .icon = "M10 3.5 L17.5 16.5 H2.5 Z",
    .properties = properties,
    .size = {140, 120},
    .furnish_mark = shape_furnish_mark,
};
