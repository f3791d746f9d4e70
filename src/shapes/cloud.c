/* A cloud. */
#include "shapes/shape.h"

static const Property properties[] = {
    SHAPE_PROPERTIES,
    {FLIP(Shape, flip_x)},
    {FLIP(Shape, flip_y)},
    {0},
};

/* In hundredths of the box. */
static const char PUFFS[] = "M17 35 C15 20 24 10 34 14 C37 5 44 0 52 0 C62 0 70 8 72 20 "
                            "C82 17 90 27 88 40 C95 42 100 51 100 61 C100 76 90 86 80 83 "
                            "C77 93 70 98 63 98 C58 98 54 96 51 91 C47 97 43 100 37 100 "
                            "C29 100 23 93 21 83 C9 85 0 74 0 59 C0 46 7 36 17 35 Z";

static Path cloud_outline(const void *self, const DrawContext *context) {
    g_auto(Path) puffs = path_parse(PUFFS);
    const Transform stretch = {.xx = context->size.w / 100, .yy = context->size.h / 100};
    return shape_flipped(self, path_transformed(&puffs, stretch), context);
}

PLAIN_SHAPE_VTABLES(cloud, Shape, (Rect){0.14, 0.24, 0.72, 0.58});

const ObjectType cloud_type = {
    .type = SHAPE_TYPE(cloud, Shape),
    .title = "Cloud",
    .icon = "M6 15.5 C1.5 15.5 1.2 9.6 5.3 9 C5.5 3.5 13 2.8 14.2 8 C19 8.3 18.8 15.5 14 15.5 Z",
    .properties = properties,
    .size = {170, 110},
    .furnish_mark = shape_furnish_mark,
};
