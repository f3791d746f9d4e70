/* Where the editor's view is. What other folders ask of it is declared in editor.h. */
#pragma once

#include "editor/editor.h"

/* By a distance on screen. */
void editor_pan(Editor *editor, Point by);

/* The shortest move that brings `inner` within `outer`; or its start, if it is too large. */
Point rect_way_into(Rect inner, Rect outer);
