/* The types that Excalidraw has too. */
#pragma once

#include "formats/excalidraw/write/board.h"
#include "scene/visibility/visible.h"

/* Adds the board's object as one element, less its label. Returns false, having added nothing, if
 * Excalidraw has no such element. */
bool board_add_native(Board *board);

/* Adds an element for each stretch that shows of the board's object. Returns false, having added
 * nothing, unless that is a freehand stroke. */
bool board_add_seen_strokes(Board *board, const Visible *visible);

/* Binds an end, "from" or "to", of an element that was made from a connector. */
void element_bind(Element *arrow, const char *end, Element *target, const Scene *scene);

/* The colour that Excalidraw would call the object's background; COLOR_NONE if it has none. */
Color native_fill(DynDraw object);
