#include "object/container.h"

#include "trait/trace.h"

const Trait container_trait = {
    .name = "Container",
    .prefix = &any_trait,
    .slots =
        (const Slot[]){
            SLOT(ContainerVTable, flags, SLOT_NUMBER),
            SLOT(ContainerVTable, arrange, SLOT_DEFAULTED),
            SLOT(ContainerVTable, drop_index, SLOT_DEFAULTED),
            SLOT(ContainerVTable, insets, SLOT_DEFAULTED),
            SLOT(ContainerVTable, band, SLOT_DEFAULTED),
            SLOT(ContainerVTable, set_band, SLOT_DEFAULTED),
            SLOT(ContainerVTable, flow, SLOT_DEFAULTED),
            {0},
        },
};

DynContainer container_of(DynDraw object) {
    return (DynContainer){.any = dyn_query(object.any, &container_trait)};
}

static const ContainerVTable *vtable_of(const ObjectType *type) {
    return (const ContainerVTable *)type_vtable(&type->type, &container_trait);
}

bool type_is_container(const ObjectType *type) {
    return vtable_of(type) != NULL;
}

bool type_has_flag(const ObjectType *type, ContainerFlag flag) {
    const ContainerVTable *vtable = vtable_of(type);
    return vtable && (vtable->flags & flag);
}

bool type_can_flow(const ObjectType *type) {
    const ContainerVTable *vtable = vtable_of(type);
    return vtable && vtable->flow;
}

bool object_is_boxed_container(DynDraw object) {
    const DynContainer container = container_of(object);
    return container.vtable && !(container.vtable->flags & WRAPS_CHILDREN);
}

Size container_arrange(DynContainer container, Size size, Child *children, size_t count) {
    TRACE(container, container_trait, arrange);
    return container.vtable->arrange
               ? container.vtable->arrange(container.data, size, children, count)
               : size;
}

size_t container_drop_index(DynContainer container, const Child *children, size_t count, Point at) {
    TRACE(container, container_trait, drop_index);
    return container.vtable->drop_index
               ? MIN(container.vtable->drop_index(container.data, children, count, at), count)
               : count;
}

ChildInsets container_insets(DynContainer container, const DrawContext *context) {
    TRACE(container, container_trait, insets);
    return container.vtable->insets ? container.vtable->insets(container.data, context)
                                    : (ChildInsets){0};
}

LaneBand container_band(DynContainer container) {
    TRACE(container, container_trait, band);
    return container.vtable->band ? container.vtable->band(container.data) : BAND_NONE;
}

void container_set_band(DynContainer container, LaneBand band) {
    TRACE(container, container_trait, set_band);
    if (container.vtable->set_band)
        container.vtable->set_band(container.data, band);
}

Flow container_flow(DynContainer container) {
    TRACE(container, container_trait, flow);
    return container.vtable->flow ? container.vtable->flow(container.data) : (Flow){0};
}
