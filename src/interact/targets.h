/* Which objects the pointer and the Tab key can reach: widgets, and anything with steps. */
#pragma once

#include "scene/scene.h"

bool is_target_at(const Scene *scene, size_t index);

/* The area of the object's box, by which target_at compares sizes. */
double box_area_at(const Scene *scene, size_t index);

/* The target under the point; SCENE_NONE if there is none, or if something larger lies over it.
 * Smaller things over a target, such as its caption, let the pointer through. */
size_t target_at(Scene *scene, Point point);

/* Whether the target is shown and not disabled. */
bool target_is_live(const Scene *scene, size_t index);

/* The indexes of the live targets in reading order, for the caller to free. */
GArray *targets_in_order(const Scene *scene);

/* The next target that is not covered, wrapping round. `from` and the result may be SCENE_NONE. */
size_t target_after(Scene *scene, size_t from, bool backward);
