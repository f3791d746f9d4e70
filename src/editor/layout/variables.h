/* Adding and removing variables, within an open edit. */
#pragma once

#include "scene/scene.h"

/* The stem, with a number if it needs one to be unlike any variable's or widget's name. For the
 * caller to free. */
char *variable_free_name(Scene *scene, const char *stem);

/* Returns its index. */
size_t variable_add(Scene *scene, const char *name, Scalar value);

/* What was bound to nothing but that variable keeps its value, and is free. */
void variable_remove(Scene *scene, size_t index);
