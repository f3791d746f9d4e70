#include "object/ports.h"

#include "trait/trace.h"

const Trait ports_trait = {
    .name = "Ports",
    .prefix = &any_trait,
    .slots = (const Slot[]){SLOT(PortsVTable, list, SLOT_REQUIRED),
                            SLOT(PortsVTable, limit, SLOT_DEFAULTED),
                            {0}},
};

static void port_finish(void *port) {
    g_free((char *)((Port *)port)->name);
}

PortList *port_list_new(void) {
    PortList *ports = g_array_new(FALSE, FALSE, sizeof(Port));
    g_array_set_clear_func(ports, port_finish);
    return ports;
}

void port_list_add(PortList *ports, Port port) {
    const char *name = port.name ? port.name : "";
    port.name = port.name_length ? g_strndup(name, port.name_length) : g_strdup(name);
    g_array_append_val(ports, port);
}

bool port_list_has(const PortList *ports, const char *name) {
    for (guint i = 0; i < ports->len; i++)
        if (strcmp(PORT_AT(ports, i).name, name) == 0)
            return true;
    return false;
}

bool object_has_ports(DynDraw object) {
    return dyn_query(object.any, &ports_trait).vtable != NULL;
}

size_t ports_limit(DynPorts ports) {
    TRACE(ports, ports_trait, limit);
    return ports.vtable->limit ? ports.vtable->limit(ports.data) : PORT_LIMIT;
}

PortList *ports_list(DynDraw object, const DrawContext *context) {
    const DynPorts own = {.any = dyn_query(object.any, &ports_trait)};
    PortList *ports = port_list_new();
    if (!own.vtable)
        return ports;
    const size_t limit = ports_limit(own);
    g_autofree Port *listed = g_new0(Port, limit);
    TRACE(own, ports_trait, list);
    const size_t count = own.vtable->list(own.data, context, listed);
    for (size_t i = 0; i < MIN(count, limit); i++)
        port_list_add(ports, listed[i]);
    return ports;
}
