/* What Play needs of stacks, beyond the resolve pass. */
#pragma once

#include "scene/scene.h"

/* Moves the object in front of its siblings. Until the open transaction ends, a stack still lays it
 * out where it was. It shifts indexes. */
void scene_raise(Scene *scene, size_t index);

/* The height at which the container would hold all its children that are shown. */
double scene_content_height(const Scene *scene, size_t index);

/* Takes the subtree out of the scene, as Entries. */
GArray *scene_take_subtree(Scene *scene, size_t index);

/* Puts them back at that index, as children of `parent`. It empties `entries`. */
void scene_put_subtree(Scene *scene, size_t at, Id parent, GArray *entries);
