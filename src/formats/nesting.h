/* Makes objects from a file fit for a scene. */
#pragma once

#include "scene/scene.h"

/* Gives each entry an id, and moves children to just after their parents, keeping their order.
 * Returns NULL; or what is wrong, for the caller to free, and sets `culprit` to the entry. */
char *entries_nest(GArray *entries, size_t *culprit);

/* Moves nested entries to the end of the scene, and never holds two copies of them all. */
void entries_move_to(GArray *entries, Scene *scene);

/* Like entries_move_to, for an empty scene. It also works out what a drawing may leave unsaid: the
 * points of an attached arrow, and the redactions that copies of an image share. Returns what is
 * wrong with its components, or NULL. */
const char *entries_fill_scene(GArray *entries, Scene *scene);
