/* A stack: a box whose children follow one another, down or to the right. */
#include "shapes/layout/plate.h"

typedef Plate Stack;

static const Property properties[] = {
    PLATE_PROPERTIES(COLOR_NONE, COLOR_NONE, FLOW_DOWN),
    {0},
};

static void stack_furnish(void *self) {
    Stack *stack = self;
    stack->stroke = theme_document.line;
    stack->flow.gap = 8;
    stack->flow.padding = 12;
}

extern const ObjectType stack_type;

static const DrawVTable stack_vtable = PLATE_DRAW(Stack, &stack_type.type);

static const ContainerVTable stack_container = {
    .any = VTABLE_HEAD(Stack, NULL, &stack_type.type),
    .flags = TAKES_DROPS,
    .flow = plate_flow,
};

const ObjectType stack_type = {
    .type = TYPE("stack", Stack, {&draw_trait, &stack_vtable.any},
                 {&container_trait, &stack_container.any}),
    .title = "Stack",
    .section = "Kit",
    .icon = "B3.5 3 13 3.5 1 B3.5 8.25 13 3.5 1 B3.5 13.5 13 3.5 1",
    .properties = properties,
    .size = {240, 160},
    .furnish = stack_furnish,
};
