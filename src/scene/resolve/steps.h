/* The steps of scene_resolve. Private to scene/. */
#pragma once

#include "scene/storage.h"

/* Whether scene_invalidate has been called for the object since the last pass. */
bool is_invalidated(const Scene *scene, size_t index);

/* Gives the object the least size that holds its label, or all its options, but no less than the
 * user gave it. It widens only to keep a word whole. The middle of the top edge stays put. */
void measure_object(Scene *scene, size_t index);

/* Has the container, which has ARRANGES_CHILDREN, place its children and take its own size. */
void arrange_children(Scene *scene, size_t index);

/* The same for a stack. */
void arrange_stack(Scene *scene, size_t index);

/* Gives the object those sides of `size` that differ from `old`. Its top left corner stays put. */
void resize_in_place(Scene *scene, size_t index, Size old, Size size);

/* Takes the child, with all that it holds, from one box to another in its container's coordinates.
 */
void place_child(Scene *scene, size_t container, size_t index, Rect old, Rect box);

/* Moves and stretches the children that keep to the container's edges, now that it is resized. */
void follow_pins(Scene *scene, size_t index);

/* Where the node's pins take a box, in its container's coordinates, as that goes between sizes. */
Rect pinned_box(const Node *node, Rect box, Size from, Size to);

/* Whether the open transaction has at most moved the connector and its objects as one. */
bool went_with_its_objects(const Scene *scene, size_t index);

/* Gives the container, which has GROWS_FOR_CHILDREN, the least box that holds them and its own. */
void grow_for_children(Scene *scene, size_t index);

/* What the children and their insets take, in the container's coordinates; nowhere if none. */
Rect room_needed(const Scene *scene, size_t index);

/* Lines up the lanes of the container, which has HOLDS_LANES, and gives it the box around them. */
void arrange_lanes(Scene *scene, size_t index);

/* Whether they differ by more than the error of arithmetic, or of saving. */
bool lengths_differ(double a, double b);

/* Sets the object's box, unless it is as good as that already. */
void update_box(Scene *scene, size_t index, Rect box);

/* Routes those of the connectors whose own shape or whose objects' shapes have changed. `changed`
 * holds all that this pass has met. `moved`, which may be NULL, are what may have come into the
 * way of others. */
void route_connectors(Scene *scene, const Indexes *connectors, const Indexes *changed,
                      const Indexes *moved);

/* Whether the open transaction has done nothing to the object's shape but move it by that. */
bool has_only_moved(const Scene *scene, size_t index, Point by);

/* Places the labels of the connectors that have changed shape, and those that `moved` now lie on.
 */
void place_labels(Scene *scene, const Indexes *moved);
