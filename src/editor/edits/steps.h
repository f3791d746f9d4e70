/* Changes to an object's on_click steps. Each runs within an open edit. */
#pragma once

#include "scene/scene.h"

/* Replaces the step at `position`, or adds one if that is the count of them. */
void steps_put(Scene *scene, size_t index, size_t position, const Step *step);
void steps_remove(Scene *scene, size_t index, size_t position);
void steps_swap(Scene *scene, size_t index, size_t a, size_t b);

/* Makes a click lead to the screen: it mends a goto whose target is gone, or else adds one.
 * Returns the position of that step. */
size_t steps_link(Scene *scene, size_t index, Id screen);
