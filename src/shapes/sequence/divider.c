/* A divider: the dashed line across a fragment where its next branch starts, with that guard. */
#include "shapes/sequence/part.h"

static const Property properties[] = {GUARD_PROPERTIES(DASH_DASHED), {0}};

static Path divider_outline(const void *self, const DrawContext *context) {
    (void)self;
    return path_polyline((const Point[]){{0, 0}, {context->size.w, 0}}, 2);
}

static LabelLayout divider_layout(const void *self, const DrawContext *context) {
    return guard_layout(self, context, 0);
}

static double divider_heading(const void *self, const DrawContext *context) {
    const LabelLayout guard = divider_layout(self, context);
    return guard_height(&guard, context);
}

static void divider_draw(const void *self, const DrawContext *context, DynPainter painter) {
    g_auto(Path) line = divider_outline(self, context);
    paint_stroke(painter, line, shape_stroke(self));
    guard_paint(divider_layout(self, context), context, painter);
}

static Rect divider_bounds(const void *self, const DrawContext *context) {
    return guard_bounds(self, divider_layout(self, context), context);
}

static void divider_furnish(void *self) {
    shape_set_text(self, "[else]");
}

SHAPE_VTABLES(divider, OwnedShape);
OWNED_SHAPE_VTABLE(divider, OwnedShape, .part = PART_DIVIDER, .heading = divider_heading);

const ObjectType divider_type = {
    .type = SEQUENCED_SHAPE_TYPE(divider, OwnedShape),
    .title = "Else divider",
    .icon = "B2.5 4 15 12 0 M2.5 10 H5.5 M8.5 10 H11.5 M14.5 10 H17.5",
    .properties = properties,
    .section = SEQUENCE_SECTION,
    .size = {160, 24},
    .furnish = divider_furnish,
};
