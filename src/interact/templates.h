/* In Play, "{name}" in any text shows the value of the widget with that name, and a widget
 * that follows another takes its value. */
#pragma once

#include "object/widget.h"
#include "scene/scene.h"

bool is_widget_at(const Scene *scene, size_t index);

/* The objects of one kind that have names, for index_by_name. It holds until objects enter, leave
 * or move in the order. */
GHashTable *objects_by_name(const Scene *scene, bool (*is_of_kind)(const Scene *, size_t));

/* The index of the first object with the name, or SCENE_NONE. */
size_t index_by_name(GHashTable *objects, const char *name);

/* Rewrites every use of a name in the objects from `first` on: in braces, in conditions, and as
 * what a widget follows. `renames` maps old names to new ones. */
void templates_rename(Scene *scene, size_t first, GHashTable *renames);

/* Rewrites the uses that mean that variable or widget, which is about to get the name. */
void templates_rename_one(Scene *scene, size_t index, const char *name);

/* The names that the object uses in the ways that templates_rename rewrites, even unknown ones. */
GPtrArray *templates_names_used(Scene *scene, size_t index);

typedef struct Templates Templates;

/* Finds the texts that have braces, and the widgets that have names. The scene is borrowed, and
 * no object may enter or leave it. */
Templates *templates_new(Scene *scene);
void templates_free(Templates *templates);

/* Replaces the object's label with a text that may itself hold names. */
void templates_set_label(Templates *templates, size_t index, const char *text);

/* Changes the objects whose texts or followed values are out of date, and no others. Plain texts
 * on other screens wait until they are shown. */
void templates_fill(Templates *templates);
