/* A star with a tip at the top, stretched to fill its box. */
#include "shapes/shape.h"

typedef struct {
    Shape shape;
    double tips;
    double radius;
} Star;

static const double WAIST = 0.5;

static const Property properties[] = {
    SHAPE_PROPERTIES, {NUMBER(Star, tips, 5, 3, 24)}, {RADIUS(Star, 0)}, {FLIP(Shape, flip_y)}, {0},
};

static Path star_outline(const void *self, const DrawContext *context) {
    const Star *star = self;
    const int corners = 2 * (int)lround(star->tips);
    return shape_flipped(self, shape_radial(corners, WAIST, star->radius, context), context);
}

PLAIN_SHAPE_VTABLES(star, Star, (Rect){0.22, 0.32, 0.56, 0.44});

const ObjectType star_type = {
    .type = SHAPE_TYPE(star, Star),
    .title = "Star",
    .icon = "M10 2.5 L12.3 7.4 L17.6 8 L13.7 11.7 L14.7 17 L10 14.4 L5.3 17 L6.3 11.7 L2.4 8 "
            "L7.7 7.4 Z",
    .properties = properties,
    .size = {140, 134},
    .furnish_mark = shape_furnish_mark,
};
