/* What a canvas shows until something is drawn on it. It takes no input, so drawing goes through.
 */
#pragma once

#include "ui/kit/builder.h"

void welcome_paint(const Ui *ui, DynPainter painter);

/* The buttons for the starting points, under the same conditions. */
void welcome_build(Ui *ui);
