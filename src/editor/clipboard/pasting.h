/* Pasting into the drawing. */
#pragma once

#include "editor/editor.h"

/* Pastes objects, an image, image files or text, at the pointer. If another program is slow to
 * answer, they come later. */
void paste_objects(Editor *editor);
