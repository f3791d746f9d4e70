/* Makes objects from a file fit for a scene. */
#pragma once

#include "scene/node.h"

/* Gives each entry an id, and moves children to just after their parents, keeping their order.
 * Returns NULL; or what is wrong, for the caller to free, and sets `culprit` to the entry. */
char *entries_nest(GArray *entries, size_t *culprit);
