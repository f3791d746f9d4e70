/* A connector belongs to the nearest container that holds both its ends, so it is carried with them
 * and no frame that it leaves clips it. Changing a parent shifts indexes, so scene_resolve only
 * notes which connectors are astray, and they move when no one holds an index. */
#pragma once

#include "scene/scene.h"

/* Notes the connector if it is astray. Unless its ends `have_moved`, only one that leaves its
 * container is. */
void connector_check_parent(Scene *scene, size_t index, bool have_moved);

/* Checks every connector within the range, as for a file that has just been read. */
void connectors_check_parents(Scene *scene, size_t first, size_t end);

/* Gives each noted connector its parent, on top of that one's children. */
void connectors_settle_parents(Scene *scene);
