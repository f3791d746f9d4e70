/* A Painter that makes Excalidraw elements, so that any type goes out with no code of its own. */
#pragma once

#include "formats/excalidraw/write/board.h"

/* No line is further than this from the curve that it stands for. */
#define CURVE_TOLERANCE 0.1

/* A painter that adds elements to the board, which it borrows. */
BoxPainter board_painter_new(Board *board);
