/* Where the editor's view is, and where objects are in it. Fitting and zooming are in editor.h. */
#pragma once

#include "editor/editor.h"

/* Maps the object's own coordinates to the screen. */
Transform object_to_screen(const Editor *editor, size_t index);

/* The upright box around the object, on screen. */
Rect footprint_on_screen(const Editor *editor, size_t index);

/* Pans the view by a distance on screen. */
void editor_pan(Editor *editor, Point by);
