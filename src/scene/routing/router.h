/* The steps of scene_resolve that route wires: the elbows that avoid other objects, or that have
 * corners of the user's. board.h says how. Private to scene/. */
#pragma once

#include "scene/scene.h"

bool is_wire(const Scene *scene, size_t index);

/* Routes those of `wires` that have changed or no longer fit their ends, and any other whose way
 * one of `moved` has come into. The rest stay put. `moved` may be NULL. */
void wires_route(Scene *scene, const Indexes *wires, const Indexes *moved);

/* Puts the hops right around the connectors that this pass has met, and those that have come or
 * gone. */
void wires_hop(Scene *scene);
