/* The drawing's background, as something that is edited and undone. */
#pragma once

#include "editor/editor.h"

/* Sets the background, as one undo step. */
void background_set(Editor *editor, Color color);

/* Call after anything that may have changed the background from `before`, such as an undo. */
void background_follow(Editor *editor, Color before);

/* The opaque colour that a background has on the screen. */
Color background_as_seen(Color background);
