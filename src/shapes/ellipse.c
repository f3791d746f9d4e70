/* An ellipse. */
#include "shapes/shape.h"

static const Property properties[] = {SHAPE_PROPERTIES, {0}};

static Path ellipse_outline(const void *self, const DrawContext *context) {
    (void)self;
    return path_ellipse(rect_of_size(context->size));
}

PLAIN_SHAPE_VTABLES(ellipse, Shape, (Rect){0.1, 0.15, 0.8, 0.7});

const ObjectType ellipse_type = {
    .type = SHAPE_TYPE(ellipse, Shape),
    .title = "Ellipse",
    .icon = "O10 10 7",
    .properties = properties,
    .size = {140, 90},
    .furnish_mark = shape_furnish_mark,
};
