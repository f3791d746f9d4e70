/* The parts of the interface. Each is built in every pass, and places nothing while it is not
 * shown. */
#pragma once

#include "ui/panel.h"

/* The file name, the toolbar, the Edit and Play switch, zoom and undo. */
void bars_build(Ui *ui);

/* Where the button of the named command was placed. */
Rect bars_button_box(const Ui *ui, const char *command);

/* NULL if it has none. */
const char *command_icon(const Command *command);

/* Its right edge; 0 while it is not shown. */
double layers_panel_edge(const Editor *editor);

/* Nowhere while the overlay is closed. */
Rect overlay_panel_box(const Editor *editor, Size window);

/* The overlay's outlines and tags, on screen. */
void overlay_paint_tags(const Editor *editor, DynPainter painter);

/* One colour for each vtable. */
Color vtable_color(DynDraw object);
