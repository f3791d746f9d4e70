/* Any shape that a definition describes. */
#include "shapes/stencils/figure.h"
#include "shapes/stencils/standard.h"

typedef struct {
    Shape shape;
    Reference reference;
} Stencil;

static void stencil_set_name(void *self, Value value) {
    Stencil *stencil = self;
    reference_set_name(&stencil->reference, value.text, standard_definition);
}

static void stencil_set_definition(void *self, Value value) {
    Stencil *stencil = self;
    reference_set_definition(&stencil->reference, value.text);
}

static const Property properties[] = {
    REFERENCE_PROPERTIES(Stencil, "stencil", stencil_set_name, stencil_set_definition),
    SHAPE_PROPERTIES,
    {FLIP(Shape, flip_x)},
    {FLIP(Shape, flip_y)},
    {0},
};

static void stencil_drop(void *self) {
    properties_release(properties, self);
}

/* With no definition it is a plain box. */
static Figure figure_of(const Stencil *stencil, const DrawContext *context) {
    const Definition *own = reference_get(&stencil->reference);
    return (Figure){own ? own : definition_read("name box\nsize 1 1\nshape M0 0H1V1H0Z", NULL),
                    &stencil->shape, context};
}

static Path stencil_outline(const void *self, const DrawContext *context) {
    return shape_flipped(self, figure_outline(figure_of(self, context)), context);
}

static LabelLayout stencil_layout(const void *self, const DrawContext *context) {
    return figure_layout(figure_of(self, context));
}

static size_t stencil_list_ports(const void *self, const DrawContext *context, Port *ports) {
    return figure_ports(figure_of(self, context), ports);
}

static void stencil_draw(const void *self, const DrawContext *context, DynPainter painter) {
    const Shape *shape = self;
    const Figure figure = figure_of(self, context);
    for (size_t i = 0; i < figure.definition->part_count; i++) {
        const Part *part = &figure.definition->parts[i];
        g_auto(Path) path = shape_flipped(shape, figure_path(figure, &part->path), context);
        if (part->role == PART_SHAPE || part->role == PART_LINE)
            paint_stroke(painter, path, halo_stroke(shape_stroke(shape), shape->halo));
        if (part->role == PART_SHAPE)
            paint_styled_fill(painter, path, shape->fill, (FillStyle)shape->fill_style,
                              shape->fill_gap);
        if (part->role == PART_SOLID)
            paint_fill(painter, path, shape->stroke);
        else if (part->role != PART_OUTLINE)
            paint_stroke(painter, path, shape_stroke(shape));
    }
    halo_label_paint(figure_layout(figure), shape->halo, context, painter);
}

static void stencil_furnish(void *self) {
    stencil_set_name(self, (Value){.text = "document"});
}

extern const ObjectType stencil_type;

static const DrawVTable stencil_vtable = {
    .any = VTABLE_HEAD(Stencil, stencil_drop, &stencil_type.type),
    .draw = stencil_draw,
    .outline = stencil_outline,
};

static const LabelVTable stencil_label = {
    .any = VTABLE_HEAD(Stencil, stencil_drop, &stencil_type.type),
    .layout = stencil_layout,
    .set_text = shape_set_text,
    .set_spans = shape_set_spans,
};

static const PortsVTable stencil_ports = {
    .any = VTABLE_HEAD(Stencil, stencil_drop, &stencil_type.type),
    .list = stencil_list_ports,
};

const ObjectType stencil_type = {
    .type = TYPE("stencil", Stencil, {&draw_trait, &stencil_vtable.any},
                 {&label_trait, &stencil_label.any}, {&ports_trait, &stencil_ports.any}),
    .title = "Stencil",
    .icon = "M3 4 H17 V14 C12 11 8 19 3 15 Z",
    .properties = properties,
    .size = {140, 80},
    .furnish = stencil_furnish,
    .presets = standard_presets,
    .library = &(const Library){.find_fault = definition_find_fault},
};
