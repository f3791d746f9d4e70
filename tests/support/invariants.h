/* What is true of every scene, however it was read or edited. It does not need Check, so that
 * fuzzers can use it too. */
#pragma once

#include "scene/scene.h"

/* The first invariant that does not hold, in words, for the caller to free; NULL if all do. */
char *scene_broken_invariant(const Scene *scene);
