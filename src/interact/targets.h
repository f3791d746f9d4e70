/* Which objects the pointer and the Tab key can reach: widgets, and anything with steps. */
#pragma once

#include "scene/scene.h"

bool is_target_at(const Scene *scene, size_t index);

/* What decides whether one object is larger than another, below. */
double box_area_at(const Scene *scene, size_t index);

/* SCENE_NONE if there is none, or if something larger lies over it. Smaller things over a target,
 * such as its caption, let the pointer through. */
size_t target_at(Scene *scene, Point point);

/* It is shown and not disabled. */
bool target_is_live(const Scene *scene, size_t index);

/* The live targets, in reading order. */
GArray *targets_in_order(const Scene *scene);

/* The next that is not covered, round and round. `from` may be SCENE_NONE, and so may the result.
 */
size_t target_after(Scene *scene, size_t from, bool backward);
