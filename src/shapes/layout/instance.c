/* An instance of a component. The scene fills it with copies (scene/components/instances.h). */
#include "shapes/layout/plate.h"

typedef struct {
    Plate plate;
    Id master;
} Instance;

static const Property properties[] = {
    {PROPERTY(Instance, master, PROPERTY_ID, Id), .purpose = PURPOSE_MASTER},
    PLATE_PROPERTIES(COLOR_NONE, COLOR_NONE, FLOW_NONE),
    {0},
};

extern const ObjectType instance_type;

static const DrawVTable instance_vtable = PLATE_DRAW(Instance, &instance_type.type);

static const ContainerVTable instance_container = {
    .any = VTABLE_HEAD(Instance, NULL, &instance_type.type),
    .flags = IS_INSTANCE,
    .flow = plate_flow,
};

const ObjectType instance_type = {
    .type = TYPE("instance", Instance, {&draw_trait, &instance_vtable.any},
                 {&container_trait, &instance_container.any}),
    .title = "Instance",
    .icon = "M10 2.5 L17.5 10 L10 17.5 L2.5 10 Z",
    .properties = properties,
};
