/* Exporting from the window. */
#pragma once

#include "editor/editor.h"

void export_ask(Editor *editor);

/* Repeats the last export with no questions; asks if there has been none. */
void export_again(Editor *editor);

/* Forgets what was last exported. */
void export_forget(Editor *editor);
