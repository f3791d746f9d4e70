/* What others need of the tools that add objects. */
#pragma once

#include "editor/commands/commands.h"

/* The opacity of the preview of what a click would add. */
#define GHOST_OPACITY 0.55

/* A command that adds an object at a document point, in the frame there, and starts typing its
 * label. A widget goes below any others that it would cover. */
Command command_to_add_at(const Tool *tool, Point at);

/* Where to add a widget: at the pointer, or with none near the top of the selection's screen, or
 * else in the middle of the view. */
Point spot_for_widget(const Editor *editor);

/* Shows what a click with the creating tool would add. */
void create_paint_ghost(const Editor *editor, DynPainter painter);
