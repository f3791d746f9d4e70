/* Installing libraries, and adding their items to the drawing. */
#pragma once

#include "editor/commands/commands.h"

/* If the path names a library, installs that and shows it in the palette, or tells the user why
 * not. The drawing is left alone. Returns whether it names one. */
bool install_if_library(Editor *editor, const char *path);

/* Opens the widget palette, with the libraries as they now are. */
void show_widget_palette(Editor *editor);

/* A command that picks the item as the tool. */
Command command_to_pick_item(LibraryItem *item);

Command command_to_add_item_at(LibraryItem *item, Point at);

/* The state that a press with a library item's tool starts. */
BoxToolState item_state(void);

/* Shows what a click would add. */
void item_paint_ghost(const Editor *editor, DynPainter painter);
