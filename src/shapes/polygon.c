/* A regular polygon with a corner at the top, stretched to fill its box. */
#include "shapes/shape.h"

typedef struct {
    Shape shape;
    double sides;
    double radius;
} Polygon;

static const Property properties[] = {
    SHAPE_PROPERTIES,
    {NUMBER(Polygon, sides, 6, 3, 24)},
    {RADIUS(Polygon, 0)},
    {FLIP(Shape, flip_y)},
    {0},
};

static Path polygon_outline(const void *self, const DrawContext *context) {
    const Polygon *polygon = self;
    const int corners = (int)lround(polygon->sides);
    return shape_flipped(self, shape_radial(corners, 1, polygon->radius, context), context);
}

PLAIN_SHAPE_VTABLES(polygon, Polygon, (Rect){0.1, 0.22, 0.8, 0.56});

const ObjectType polygon_type = {
    .type = SHAPE_TYPE(polygon, Polygon),
    .title = "Polygon",
    .icon = "M10 2.5 L16.5 6.25 V13.75 L10 17.5 L3.5 13.75 V6.25 Z",
    .properties = properties,
    .size = {120, 130},
    .furnish_mark = shape_furnish_mark,
};
