/* Lining the selected objects up. Each runs within an open edit. An axis is {1, 0} or {0, 1}. */
#pragma once

#include "editor/editor.h"

/* `edge` is 0 for the left or top, a half for the middle, and 1 for the right or bottom. */
void align_selection(Editor *editor, Point axis, double edge);

/* Makes the gaps equal, and leaves the outer two where they are. */
void distribute_selection(Editor *editor, Point axis);

/* Makes each as large as the largest, along one axis or, with {1, 1}, both. */
void equalize_selection(Editor *editor, Point axes);

void flip_selection(Editor *editor, bool left_to_right);
void rotate_selection(Editor *editor, double degrees);
