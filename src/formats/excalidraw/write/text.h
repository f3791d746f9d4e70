/* Shaped text as Excalidraw's, which has one colour, and neither bold nor italic. */
#pragma once

#include "formats/excalidraw/write/board.h"

/* `place` leads from the text's top left corner to the document. It is one element if all of it
 * shows in one colour, and else one for each stretch that does. */
void board_add_text(Board *board, const ShapedText *text, Transform place, Color color,
                    double opacity);
