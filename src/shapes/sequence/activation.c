/* An activation: a bar on a lifeline, for as long as its actor is busy. */
#include "shapes/sequence/part.h"

typedef struct {
    double stroke_width;
    Color fill, stroke;
    Id owner;
} Activation;

static const Property properties[] = {
    {FILL(Activation, 0xf3f4f6ff)},
    {STROKE(Activation, COLOR_INK)},
    {STROKE_WIDTH_OF(Activation, 1.5), .sets_type_apart = true},
    {OWNER(Activation)},
    {0},
};

static void activation_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Activation *bar = self;
    const Path box = path_box(rect_of_size(context->size), 0);
    paint_fill(painter, box, bar->fill);
    paint_stroke(painter, box, (Stroke){bar->stroke, bar->stroke_width, DASH_SOLID});
}

static Id activation_owner(const void *self) {
    const Activation *bar = self;
    return bar->owner;
}

static void activation_set_owner(void *self, Id owner) {
    Activation *bar = self;
    bar->owner = owner;
}

extern const ObjectType activation_type;

static const DrawVTable activation_vtable = {
    .any = VTABLE_HEAD(Activation, NULL, &activation_type.type),
    .draw = activation_draw,
};

static const SequencedVTable activation_sequenced = {
    .any = VTABLE_HEAD(Activation, NULL, &activation_type.type),
    .part = PART_ACTIVATION,
    .owner = activation_owner,
    .set_owner = activation_set_owner,
};

const ObjectType activation_type = {
    .type = TYPE("activation", Activation, {&draw_trait, &activation_vtable.any},
                 {&sequenced_trait, &activation_sequenced.any}),
    .title = "Activation",
    .icon = "M10 2 V5 B7.5 5 5 10 0 M10 15 V18",
    .properties = properties,
    .section = SEQUENCE_SECTION,
    .size = {12, 80},
};
