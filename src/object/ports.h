/* Ports: the trait of objects that connectors meet only at certain points. An object without it is
 * met anywhere on its outline, and by an elbow from any of its four sides. */
#pragma once

#include "object/draw.h"

enum { PORT_LIMIT = 64 };

typedef struct {
    const char *name;   /* borrowed. Ports may share one, and an end then takes whichever suits */
    Point at;           /* in the object's own coordinates, and within its box */
    Point heading;      /* the way that a connector leaves, of length 1 */
    size_t name_length; /* if the name is only the start of that text; 0 means all of it */
    bool only_by_name;  /* an end that names no port never goes there, as with a table's row */
    /* A strip behind it, `w` deep and `h` broad, on which a dropped end takes it. May be zero. */
    Size strip;
} Port;

typedef struct {
    AnyVTable any;
    /* Fills in up to `limit` ports, and returns how many. With none, the outline is used. */
    size_t (*list)(const void *self, const DrawContext *context, Port *ports);
    /* How many ports `list` needs room for. Default: PORT_LIMIT. */
    size_t (*limit)(const void *self);
} PortsVTable;

DECLARE_DYN(Ports);

extern const Trait ports_trait;

/* A GArray of Port, which owns their names. */
typedef GArray PortList;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PortList, g_array_unref)

#define PORT_AT(ports, i) g_array_index(ports, Port, i)

PortList *port_list_new(void);
void port_list_add(PortList *ports, Port port);
bool port_list_has(const PortList *ports, const char *name);

bool object_has_ports(DynDraw object);

/* The dispatch functions. An object whose type lacks the trait has no ports. */
size_t ports_limit(DynPorts ports);
PortList *ports_list(DynDraw object, const DrawContext *context);
