/* Growing a diagram from the keyboard. */
#pragma once

#include "editor/editor.h"

/* One object is selected, and it is of a kind that arrows join. */
bool can_add_neighbour(const Editor *editor);

/* Adds a blank copy of it in that direction, joined to it by an arrow, within an open edit. */
void add_neighbour(Editor *editor, Point direction);
