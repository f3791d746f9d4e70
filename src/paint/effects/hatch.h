/* Fills made of lines. */
#pragma once

#include "paint/painter.h"

typedef enum { FILL_SOLID, FILL_HACHURE, FILL_CROSS_HATCH, FILL_ZIGZAG } FillStyle;

/* Fills the area. In any style, the whole area has ink, and so is hit. `gap` is between the lines;
 * 0 is the usual. */
void paint_styled_fill(DynPainter painter, Path area, Color color, FillStyle style, double gap);
