/* A sticky note. */
#include "shapes/sequence/part.h"

static const double CORNER_RADIUS = 3;
static const double SHADOW_BLUR = 10;

static const Property properties[] = {
    SHAPE_PROPERTIES_COLORED(0xfef08aff, COLOR_NONE), {OWNER(OwnedShape)}, {0}};

static Path note_outline(const void *self, const DrawContext *context) {
    (void)self;
    return path_box(rect_of_size(context->size), CORNER_RADIUS);
}

static LabelLayout note_layout(const void *self, const DrawContext *context) {
    return shape_layout(self, context, (Rect){0.04, 0.04, 0.92, 0.92});
}

static void note_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Shape *note = self;
    /* A shadow would show through any other fill. */
    if (color_is_opaque(note->fill) && note->fill_style == FILL_SOLID)
        paint_shadow(painter, rect_of_size(context->size), CORNER_RADIUS, SHADOW_BLUR);
    shape_paint(note, note_outline(self, context), note_layout(self, context), context, painter);
}

static Rect note_bounds(const void *self, const DrawContext *context) {
    return rect_grown(shape_bounds(self, note_layout(self, context), context), 1.25 * SHADOW_BLUR);
}

static void furnish_small(void *self) {
    Shape *note = self;
    note->font_size = 13;
}

SHAPE_VTABLES(note, OwnedShape);
OWNED_SHAPE_VTABLE(note, OwnedShape, .part = PART_NOTE);

const ObjectType note_type = {
    .type = SEQUENCED_SHAPE_TYPE(note, OwnedShape),
    .title = "Sticky note",
    .icon = "M3.5 3.5 H16.5 V11.5 L11.5 16.5 H3.5 Z M16.5 11.5 H11.5 V16.5",
    .properties = properties,
    .size = {160, 160},
    .presets = (const Preset[]){{.name = "sequence_note",
                                 .title = "Sequence note",
                                 .size = {140, 36},
                                 .furnish = furnish_small,
                                 .section = SEQUENCE_SECTION},
                                {0}},
    .furnish_mark = shape_furnish_mark,
};
