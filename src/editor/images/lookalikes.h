/* One picture, laid over itself from two files: at another size, say, or as a JPEG and a PNG. */
#pragma once

#include "scene/scene.h"

/* Whether the two objects, which have images, show the same wherever they overlap, and that is in
 * at least half of one of them. */
bool images_look_alike(const Scene *scene, size_t first, size_t second);
