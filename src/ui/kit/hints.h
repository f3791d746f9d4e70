/* Words that help and take no input. They are painted over a frame, outside the controls' scene. */
#pragma once

#include "ui/kit/builder.h"

/* The line at the bottom that says what can be done next. `instead`, unless NULL, takes the
 * place of any hint, but not of a notice. */
void hint_paint(const Ui *ui, const char *instead, DynPainter painter);

/* Paints the tooltip of the hovered or focused control, if it has one. */
void tooltip_paint(const Ui *ui, DynPainter painter);
