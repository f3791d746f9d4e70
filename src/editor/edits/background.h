/* The drawing's background, as something that is edited and undone. */
#pragma once

#include "editor/editor.h"
#include "paint/effects/dark.h"

/* Sets the background, as one undo step. */
void background_set(Editor *editor, Color color);

/* Call after anything that may have changed the background from `before`, such as an undo. */
void background_follow(Editor *editor, Color before);

/* The opaque colour that a background has on the screen. */
Color background_as_seen(Color background);

/* Whether the drawing is shown on dark paper in place of its own. One that is dark already is not.
 */
bool canvas_is_dark(const Editor *editor);

/* How a colour of the drawing looks on the canvas. */
Color canvas_color(const Editor *editor, Color color);
