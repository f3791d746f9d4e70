/* Variables, and the widgets whose values are reached by name as theirs are. */
#pragma once

#include "scene/scene.h"

bool scene_is_variable(const Scene *scene, size_t index);

/* Whether the object is a variable or a widget. */
bool scene_has_value(const Scene *scene, size_t index);

/* Its text is borrowed until the next change, or the next call. */
Scalar scene_value(const Scene *scene, size_t index);
void scene_set_value(Scene *scene, size_t index, Scalar value);

/* All the variables, in the order of the scene. */
Indexes *scene_variables(const Scene *scene);

/* The first variable with the name, or SCENE_NONE. */
size_t variable_named(const Scene *scene, const char *name);

/* The variable or widget that the name means to `user`, or SCENE_NONE. Of several, it is the first
 * in the nearest instance or master that holds `user`, and otherwise the first outside any master.
 * `user` may be SCENE_NONE. */
size_t scene_look_up(Scene *scene, size_t user, const char *name);

/* Whether the object is a password box. */
bool scene_holds_secret(const Scene *scene, size_t index);
