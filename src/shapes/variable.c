/* A variable: a value that expressions reach by its name. It draws nothing. Being an object gives
 * it undo, recovery, merging and Play's reset. */
#include "object/draw.h"

typedef struct {
    const Literal *value;
} Variable;

static const Property properties[] = {
    {PROPERTY(Variable, value, PROPERTY_LITERAL, const Literal *), .purpose = PURPOSE_VALUE},
    {0},
};

static void variable_drop(void *self) {
    properties_release(properties, self);
}

static void variable_draw(const void *self, const DrawContext *context, DynPainter painter) {
    (void)self, (void)context, (void)painter;
}

extern const ObjectType variable_type;

static const DrawVTable variable_vtable = {
    .any = VTABLE_HEAD(Variable, variable_drop, &variable_type.type),
    .draw = variable_draw,
};

const ObjectType variable_type = {
    .type = TYPE("variable", Variable, {&draw_trait, &variable_vtable.any}),
    .title = "Variable",
    .icon = "M6 3.5 C3 7 3 13 6 16.5 M14 3.5 C17 7 17 13 14 16.5 M7.5 7.5 L12.5 12.5 M12.5 7.5 "
            "L7.5 12.5",
    .properties = properties,
    .is_variable = true,
};
