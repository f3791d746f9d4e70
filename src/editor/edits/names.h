/* Widgets' names, and what uses them: conditions, {name} in texts, and widgets that follow others.
 * Each function runs within an open edit. */
#pragma once

#include "editor/editor.h"

/* Renames the object, and updates the uses of a widget's old name. A name that would not work is
 * refused with a notice. */
void names_set(Editor *editor, size_t index, const char *name);

/* The name by which a condition of `user` reaches the widget. It gets one if it has none that does.
 */
Symbol names_ensure(Scene *scene, size_t index, size_t user);

/* Calls a new frame or component "Frame 1" or the like, so that links and lists can tell it from
 * the others. */
void names_number(Scene *scene, size_t index);

/* The objects from `first` on are copies. Their widgets and frames get names that are free, and
 * uses among the copies follow, so that a copied screen works on its own. */
void names_separate(Scene *scene, size_t first);
