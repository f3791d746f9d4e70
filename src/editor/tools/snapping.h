/* Snapping to the grid, and to other objects' edges, centres and gaps, with the guides that show
 * it. */
#pragma once

#include "editor/editor.h"

enum { GRID_STEP = 20 };

/* Lasts for one gesture. All zero is a new one. */
typedef struct {
    GArray *boxes; /* of the objects in view; gathered when first needed */
    Rect gathered_in;
    GArray *guides;
} Snapper;

void snapper_finish(Snapper *snapper);

typedef struct {
    Rect box;               /* what is being placed; a point has no size */
    Point axes;             /* 1 along each axis that it may move on */
    const Indexes *ignored; /* the objects that it stands for; may be NULL */
    bool is_inverted;       /* the user asks for snapping if it is off, and for none if it is on */
} SnapRequest;

/* How much further to move the box. */
Point snapper_correct(Snapper *snapper, const Editor *editor, SnapRequest request);

/* The point, snapped. */
Point snapper_place(Snapper *snapper, const Editor *editor, Point point, const Indexes *ignored);

/* Paints the guides, on screen. */
void snapper_paint(const Snapper *snapper, const Editor *editor, DynPainter painter);
