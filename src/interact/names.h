/* Names of widgets and variables, and what uses them: placeholders, bindings, steps, and widgets
 * that follow others. */
#pragma once

#include "object/widget.h"
#include "scene/scene.h"

bool is_widget_at(const Scene *scene, size_t index);

/* The objects of one kind that have names, for index_by_name. It holds until objects enter, leave
 * or move in the order. */
GHashTable *objects_by_name(const Scene *scene, bool (*is_of_kind)(const Scene *, size_t));

/* The index of the first object with the name, or SCENE_NONE. */
size_t index_by_name(GHashTable *objects, const char *name);

/* The name of what the object follows; "" if it follows nothing. */
const char *name_followed_by(DynDraw object);

/* Rewrites every use of a name in the objects from `first` on. `renames` maps old names to new
 * ones. */
void uses_rename(Scene *scene, size_t first, GHashTable *renames);

/* Rewrites the uses that mean that variable or widget, which is about to get the name. */
void uses_rename_one(Scene *scene, size_t index, const char *name);

/* The names that the object uses, even unknown ones. */
GPtrArray *names_used_by(Scene *scene, size_t index);
