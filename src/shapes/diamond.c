/* A diamond, with a corner at the middle of each side of its box. */
#include "shapes/shape.h"

typedef struct {
    Shape shape;
    double radius;
} Diamond;

static const Property properties[] = {SHAPE_PROPERTIES, {RADIUS(Diamond, 0)}, {0}};

static Path diamond_outline(const void *self, const DrawContext *context) {
    const Diamond *diamond = self;
    const double w = context->size.w, h = context->size.h;
    const Point corners[] = {{w / 2, 0}, {w, h / 2}, {w / 2, h}, {0, h / 2}};
    return path_polygon(corners, G_N_ELEMENTS(corners), diamond->radius);
}

static void diamond_furnish(void *self) {
    Diamond *diamond = self;
    diamond->radius = 8;
}

PLAIN_SHAPE_VTABLES(diamond, Diamond, (Rect){0.18, 0.25, 0.64, 0.5});

const ObjectType diamond_type = {
    .type = SHAPE_TYPE(diamond, Diamond),
    .title = "Diamond",
    .icon = "M10 2.5 L17.5 10 L10 17.5 L2.5 10 Z",
    .properties = properties,
    .size = {150, 110},
    .furnish = diamond_furnish,
    .furnish_mark = shape_furnish_mark,
};
