/* Components and their instances. An instance holds a real copy of each object in its master, so
 * that each widget has its own id and value, and nothing that draws or exports needs to know of
 * them.
 *
 * A copy names its `origin`. An instance inside a master is copied like anything else, so a copy's
 * origin may be a copy too. A *root* is an instance whose children come straight from its master.
 */
#pragma once

#include "scene/scene.h"

/* The master that the object names; 0 if it is no instance. */
Id instance_master_id(const Scene *scene, size_t index);

/* Its index; SCENE_NONE if there is no such master. */
size_t instance_master(const Scene *scene, size_t index);

/* Whether the object is an instance that is no copy, or one that has been swapped. */
bool instance_is_root(const Scene *scene, size_t index);

/* The nearest root, and the nearest master, that holds the object and is not the object; or
 * SCENE_NONE. */
size_t root_around(const Scene *scene, size_t index);
size_t master_around(const Scene *scene, size_t index);

/* All the masters, in the order of the scene. */
Indexes *scene_masters(const Scene *scene);

/* The roots that name the master. */
Indexes *master_instances(const Scene *scene, size_t master);

/* Notes that the object is new, or has gained, lost or reordered children. */
void instances_note_restructured(Scene *scene, size_t index);

/* Gives each instance that is affected the children of its master. For scene_restructure. */
const char *instances_settle(Scene *scene);
