/* In Play, "{name}" in any text shows the value of the widget with that name. */
#pragma once

#include "object/widget.h"
#include "scene/scene.h"

typedef struct Templates Templates;

/* Finds the texts that have braces, and the widgets that have names. The scene is borrowed, and
 * no object may enter or leave it. */
Templates *templates_new(Scene *scene);
void templates_free(Templates *templates);

/* Its vtable is NULL if no widget has the name. */
DynWidget templates_widget(const Templates *templates, const char *name);

/* Replaces the object's label with a text that may itself hold names. */
void templates_set_label(Templates *templates, size_t index, const char *text);

/* Changes the objects whose texts are out of date, and no others. */
void templates_fill(Templates *templates);
