/* Ports: the trait of objects that connectors meet only at certain points. An object without it is
 * met anywhere on its outline, and by an elbow from any of its four sides. */
#pragma once

#include "object/draw.h"

enum { PORT_LIMIT = 64 };

typedef struct {
    const char *name; /* borrowed; no two of an object's are the same */
    Point at;         /* in the object's own coordinates, and within its box */
    Point heading;    /* the way that a connector leaves, of length 1 */
} Port;

typedef struct {
    AnyVTable any;
    /* Fills in up to PORT_LIMIT ports, and returns how many. With none, the outline is used. */
    size_t (*list)(const void *self, const DrawContext *context, Port *ports);
} PortsVTable;

DECLARE_DYN(Ports);

extern const Trait ports_trait;

/* Calls the object's `list`. An object whose type lacks the trait has none. */
size_t ports_list(DynDraw object, const DrawContext *context, Port ports[PORT_LIMIT]);
