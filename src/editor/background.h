/* The drawing's background, as something that is edited and undone. */
#pragma once

#include "editor/editor.h"

/* As one undo step. */
void background_set(Editor *editor, Color color);

/* Call with each step that has just been undone or redone. */
void background_follow(Editor *editor, Transaction *step);

/* The opaque colour that a background has on the screen. */
Color background_as_seen(Color background);
