/* The pointer diagram: an object's cell in the vector, and arrows from its two words to the data
 * and the vtable, and from each slot to its code. It is made of ordinary objects, so the overlay
 * paints the very scene that a user can copy to the canvas. */
#pragma once

#include "inspect/diagram/pen.h"
#include "inspect/diagram/pointers.h"

typedef struct {
    Tint plain, data, vtable, changed;
    Color muted;
    Tint paper; /* behind it all; all zero for none */
} DiagramColors;

extern const DiagramColors diagram_on_dark, diagram_on_paper;

/* The objects that show one slot. No other object is level with them. */
typedef struct {
    IndexRange objects;
    Rect box;
    double end; /* the x where its ink ends */
} DiagramRow;

/* Where the parts are, before the pen's scale. The top left corner is at the origin. */
typedef struct {
    Rect vector, words, data, table;
    GArray *rows; /* of DiagramRow, one for each slot; the caller's */
} DiagramLayout;

/* Adds the diagram as one group, and resolves the scene. */
DiagramLayout diagram_draw(Pen pen, const Pointers *pointers, const DiagramColors *colors,
                           double width);
