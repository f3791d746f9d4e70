/* Taking copies out of their instances. */
#pragma once

#include "scene/scene.h"

/* Clones of the subtrees, as Entries whose roots have no parent. A copy that leaves its instance
 * stops being one, but an instance among them stays an instance of its own master. */
GArray *scene_clone_subtrees(const Scene *scene, const Indexes *subtrees);

/* Replaces the entry's object by one of another type, with the values of the properties they share.
 */
void entry_retype(Entry *entry, const ObjectType *type);

/* Makes each instance, which is no copy, into a container of the type `plain` whose children are
 * their own. No index changes. */
void instances_detach(Scene *scene, const Indexes *instances, const ObjectType *plain);

/* Detaches what shows any master among the objects that are about to go. Returns how many. */
size_t instances_release(Scene *scene, const Indexes *doomed, const ObjectType *plain);

/* Gives the instance another master. An override goes to the like object there, if there is one. */
void instance_swap(Scene *scene, size_t index, size_t master);
