/* Dragging a leg of the selected elbow sideways. */
#pragma once

#include "editor/editor.h"

/* `pressed` is in the document. */
BoxToolState leg_state(Editor *editor, size_t leg, Point pressed);

/* The leg nearest to the point, if the selection is one attached elbow, which moving would only
 * pull loose. Otherwise SCENE_NONE. */
size_t selected_leg_at(const Editor *editor, Point at);

CursorKind leg_cursor(Point a, Point b);
