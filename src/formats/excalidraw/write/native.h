/* The types that Excalidraw has too. */
#pragma once

#include "formats/excalidraw/write/board.h"

/* Adds the board's object as one element, less its label. Returns false, having added nothing, if
 * Excalidraw has no such element. */
bool board_add_native(Board *board);

/* Binds an end, "from" or "to", of an element that was made from a connector. */
void element_bind(Element *arrow, const char *end, Element *target, const Scene *scene);

/* The colour that Excalidraw would call the object's background; COLOR_NONE if it has none. */
Color native_fill(DynDraw object);
