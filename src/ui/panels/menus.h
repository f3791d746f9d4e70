/* What opens over the canvas and closes at a click elsewhere. */
#pragma once

#include "ui/kit/panel.h"

/* The panel that builds whichever popover editor->interface.popover names, and takes the keys that
 * its controls do not. */
BoxPanel popovers_new(void);

void shortcut_sheet_build(Ui *ui);
BoxPanel command_palette_new(void);
BoxPanel widget_palette_new(void);

/* A command's title and key, with its icon or a tick before them, as a button. */
void command_row(Ui *ui, Id key, Rect box, const Command *command, bool is_chosen);

/* Whether the widget palette, rather than the menu of tools, offers a type that has no command. */
bool is_in_widget_palette(const ObjectType *type);
