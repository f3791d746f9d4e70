/* Growing a diagram from the keyboard. */
#pragma once

#include "editor/editor.h"

/* Whether one object is selected, and it is of a kind that arrows join. */
bool can_add_neighbour(const Editor *editor);

/* Adds a blank copy of the selected object in that direction, joined by an arrow, within an open
 * edit. */
void add_neighbour(Editor *editor, Point direction);
