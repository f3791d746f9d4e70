/* Twins are straight connectors between the middles of the same two objects. Those that avoid run
 * side by side, where they would lie on each other. Private to scene/. */
#pragma once

#include "scene/connectors/terminals.h"

/* Moves the connector's aims aside, if it has twins. */
void twins_part(const Scene *scene, size_t index, Terminals *terminals);

/* Routes the connectors that may have gained or lost a twin, now that `changed` have changed or
 * come, and others have gone. */
void twins_route(Scene *scene, const Indexes *changed);
