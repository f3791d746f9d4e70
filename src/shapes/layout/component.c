/* A component: its children are the master that each of its instances copies. */
#include "shapes/layout/plate.h"

typedef Plate Component;

static const Property properties[] = {
    PLATE_PROPERTIES(COLOR_NONE, COLOR_NONE, FLOW_NONE),
    {0},
};

extern const ObjectType component_type;

static const DrawVTable component_vtable = PLATE_DRAW(Component, &component_type.type);

static const ContainerVTable component_container = {
    .any = VTABLE_HEAD(Component, NULL, &component_type.type),
    .flags = TAKES_DROPS | IS_MASTER,
    .flow = plate_flow,
};

const ObjectType component_type = {
    .type = TYPE("component", Component, {&draw_trait, &component_vtable.any},
                 {&container_trait, &component_container.any}),
    .title = "Component",
    .icon = "M10 2.5 L17.5 10 L10 17.5 L2.5 10 Z M6.25 6.25 L13.75 13.75 M13.75 6.25 L6.25 13.75",
    .properties = properties,
    .size = {240, 160},
};
