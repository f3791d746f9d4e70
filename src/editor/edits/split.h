/* Putting a node into an arrow, which becomes two. */
#pragma once

#include "editor/editor.h"

/* The arrow between two nodes that runs through the middle of the box; 0 if there is none. */
Id arrow_across(const Editor *editor, Rect box);

/* The same for a node, unless that has arrows already. Ask before the scene is resolved, as one may
 * then go round. */
Id arrow_through(const Editor *editor, size_t node);

/* Lines the node up with the arrow, ends that at it, and adds one like it, with the id `onward`,
 * for the rest of the way. Runs within an open edit. */
void split_arrow(Editor *editor, Id arrow, Id node, Id onward);
