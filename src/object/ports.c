#include "object/ports.h"

#include "trait/trace.h"

const Trait ports_trait = {
    .name = "Ports",
    .prefix = &any_trait,
    .slots = (const Slot[]){SLOT(PortsVTable, list, SLOT_REQUIRED), {0}},
};

size_t ports_list(DynDraw object, const DrawContext *context, Port ports[PORT_LIMIT]) {
    const DynPorts own = {.any = dyn_query(object.any, &ports_trait)};
    if (!own.vtable)
        return 0;
    TRACE(own, ports_trait, list);
    const size_t count = own.vtable->list(own.data, context, ports);
    return MIN(count, PORT_LIMIT);
}
