/* Which objects the pointer and the Tab key can reach: widgets, and anything with steps for a
 * click. */
#pragma once

#include "scene/scene.h"

bool is_target_at(const Scene *scene, size_t index);

/* The area of the object's box, by which target_at compares sizes. */
double box_area_at(const Scene *scene, size_t index);

/* The target under the point; SCENE_NONE if there is none, or if something larger or sticky lies
 * over it. Smaller things over a target, such as its caption, let the pointer through. */
size_t target_at(Scene *scene, Point point);

/* Whether the target is shown, not disabled, and not behind a dialog. */
bool target_is_live(const Scene *scene, size_t index);

/* Whether `cover`, while it is shown, keeps the keyboard from the target: it is no smaller, and
 * lies over its middle for good, and not for a moment as a sticky bar does. */
bool covers_target(const Scene *scene, size_t cover, size_t target);

/* Whether a frame that does not scroll has cut off its middle. */
bool target_is_cut_off(const Scene *scene, size_t index);

/* Whether it is live, and neither covered nor cut off. */
bool target_is_open(Scene *scene, size_t index);

/* The indexes of all the targets in the range, even hidden ones, in reading order. */
GArray *reading_order(const Scene *scene, size_t first, size_t end);

/* The same for the live targets. */
GArray *targets_in_order(const Scene *scene);

/* The next target that is open, wrapping round. `from` and the result may be SCENE_NONE. */
size_t target_after(Scene *scene, size_t from, bool backward);

/* Whether the sticky object keeps to the bottom of its frame, and how far from that edge of the
 * view. */
bool sticks_to_bottom(const Scene *scene, size_t index, double *inset);
