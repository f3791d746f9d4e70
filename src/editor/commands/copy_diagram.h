/* Copies an object's pointer diagram to the canvas. */
#pragma once

#include "editor/editor.h"
#include "inspect/diagram/pointers.h"

/* Leaves Play, adds the diagram clear of the other objects as one undo step, and shows it with the
 * overlay closed. */
void copy_diagram(Editor *editor, const Pointers *pointers);
