/* Copying objects. On the clipboard they are a drawing in the native format, as text. */
#pragma once

#include "editor/editor.h"

void copy_selection(Editor *editor);

/* These two run within an open edit, and select what they add. Other text is pasted as text. */
void paste_objects(Editor *editor);
void duplicate_selection(Editor *editor);

/* Adds the object at the middle of the view, and selects it. */
void add_at_center(Editor *editor, Entry entry);

void copy_as_png(Editor *editor);
