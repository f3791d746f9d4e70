/* Growing a diagram. All but the first run within an open edit. */
#pragma once

#include "editor/editor.h"

/* Whether one object is selected, and it is of a kind that arrows join. */
bool can_add_neighbour(const Editor *editor);

/* Adds and selects a blank copy of the selected object, where there is room in that direction,
 * joined by an arrow. That leaves by `port`, unless it is NULL. */
void add_neighbour(Editor *editor, Point direction, const char *port);

/* The same, with the copy's footprint given. Either port may be NULL. */
void add_neighbour_at(Editor *editor, Rect place, const char *from_port, const char *to_port);

/* Adds an arrow with that id, which starts at the node, and returns its index. Call finish_link
 * when its other end is placed. */
size_t add_link(Editor *editor, Id id, Id node, const char *port);
void finish_link(Editor *editor, size_t index);
