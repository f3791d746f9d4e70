/* Faint copies of what a diff finds removed. They show only what the old version did. */
#pragma once

#include "formats/drawing.h"

/* Adds ghosts of the `gone` objects of `old` on top of the scene, which is the new version's. What
 * either version redacts of an image is then redacted throughout. */
void ghosts_add(Scene *scene, const Drawing *old, const Indexes *gone);
