/* Flipping an object where it stands. */
#pragma once

#include "scene/scene.h"

/* Mirrors the object about the upright, or the level, line through the centre of its box. Its
 * outline, points and pixels are mirrored; its text stays readable. */
void scene_mirror(Scene *scene, size_t index, bool left_to_right);
