/* A container's children as the Container trait sees them. */
#pragma once

#include "scene/scene.h"

/* The children that take room: not the hidden, attached connectors, or any in `ignored`, which may
 * be NULL. */
Indexes *scene_laid_out_children(const Scene *scene, size_t container, const Indexes *ignored);

/* An array with a Child for each of `children`, for the caller to free. */
Child *scene_describe_children(const Scene *scene, size_t container, const Indexes *children);

/* The index before which the objects go, if they are dropped into the container at the point. */
size_t scene_drop_place(const Scene *scene, size_t container, const Indexes *dropped, Point at);

/* The roots with all their descendants, for the caller to free. */
Indexes *subtrees_of(const Scene *scene, const Indexes *roots);

/* Moves the subtrees to just before the object that is now at `before`, under `parent`. */
void scene_relocate(Scene *scene, const Indexes *roots, Id parent, size_t before);
