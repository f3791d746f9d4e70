/* Shaped text as Excalidraw's, which has one colour, and neither bold nor italic. */
#pragma once

#include "formats/excalidraw/write/board.h"

/* Adds the text as one element if all of it shows in one colour, or else as one for each stretch
 * that does. `place` maps from the text's top left corner to the document. */
void board_add_text(Board *board, const ShapedText *text, Transform place, Color color,
                    double opacity);
