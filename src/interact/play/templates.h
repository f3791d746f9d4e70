/* Keeps the texts that have placeholders filled in, and gives a widget the value of one that it
 * follows. A text is filled again only when a value that it uses has changed. */
#pragma once

#include "scene/scene.h"

typedef struct Templates Templates;

/* The scene is borrowed. */
Templates *templates_new(Scene *scene);
void templates_free(Templates *templates);

/* Replaces the object's label. Its placeholders are filled in unless it `is_literal`. */
void templates_set_label(Templates *templates, size_t index, const char *text, bool is_literal);

/* Changes the objects that are out of date, and no others. Plain texts on other screens wait until
 * they are shown. */
void templates_fill(Templates *templates);
