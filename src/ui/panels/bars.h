/* The bars: the file's name, the tools, the Edit and Play switch, zoom and undo. */
#pragma once

#include "ui/kit/builder.h"

void bars_build(Ui *ui);

/* Where the button of the named command was placed. */
Rect bars_button_box(const Ui *ui, const char *command);
