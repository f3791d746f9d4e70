/* A group. Its members name it as their parent, so it has no data at all: it is a zero-sized type,
 * and a box of it allocates nothing. */
#include "object/container.h"

static const Property properties[] = {{0}};

static void group_draw(const void *self, const DrawContext *context, DynPainter painter) {
    (void)self, (void)context, (void)painter;
}

extern const ObjectType group_type;

static const DrawVTable group_vtable = {
    .any = VTABLE_HEAD(Unit, NULL, &group_type.type),
    .draw = group_draw,
};

static const ContainerVTable group_container = {
    .any = VTABLE_HEAD(Unit, NULL, &group_type.type),
    .flags = WRAPS_CHILDREN,
};

const ObjectType group_type = {
    .type = TYPE("group", Unit, {&draw_trait, &group_vtable.any},
                 {&container_trait, &group_container.any}),
    .title = "Group",
    .icon = "M3 6 V3 H6 M14 3 H17 V6 M17 14 V17 H14 M6 17 H3 V14 B7 7 6 6 1",
    .properties = properties,
};
