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

/* Whether the order of the container's children is that in which it lays them out. */
bool scene_orders_children(const Scene *scene, size_t container);

/* Whether the container's box is yet to be worked out, as when a file leaves it out. */
bool scene_lacks_box(const Scene *scene, size_t container);

/* Whether the object is a container that grows for its children. SCENE_NONE is not. */
bool scene_is_zone(const Scene *scene, size_t index);

/* Whether the object is one of the lanes of its parent. */
bool scene_is_lane(const Scene *scene, size_t index);

/* The lanes of a container that has HOLDS_LANES, less the hidden. */
Indexes *scene_lanes(const Scene *scene, size_t container);

/* The object's container_band; none if it is no container. */
LaneBand scene_band(const Scene *scene, size_t index);
