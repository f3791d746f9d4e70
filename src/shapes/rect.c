/* A rectangle, square or rounded. */
#include "shapes/shape.h"

typedef struct {
    Shape shape;
    double radius;
} Rectangle;

static const Property properties[] = {SHAPE_PROPERTIES, {RADIUS(Rectangle, 0)}, {0}};

static Path rect_outline(const void *self, const DrawContext *context) {
    const Rectangle *rectangle = self;
    return path_box(rect_of_size(context->size), rectangle->radius);
}

static void rect_furnish(void *self) {
    Rectangle *rectangle = self;
    rectangle->radius = 8;
}

PLAIN_SHAPE_VTABLES(rect, Rectangle, (Rect){0, 0, 1, 1});

const ObjectType rect_type = {
    .type = SHAPE_TYPE(rect, Rectangle),
    .title = "Rectangle",
    .icon = "B3 4 14 12 2",
    .properties = properties,
    .size = {160, 80},
    .furnish = rect_furnish,
    .furnish_mark = shape_furnish_mark,
};
