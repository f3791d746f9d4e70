/* The hand-drawn look: a Painter that bends every path on its way to another, so that no type has
 * to know of the look. */
#pragma once

#include "paint/painter.h"

#define FONT_SKETCH "Comic Neue"

/* No point of a path moves further than this along either axis. */
#define SKETCH_REACH 5.5

typedef struct {
    DynPainter inner;
    uint32_t seed; /* the same seed bends the same path the same way */
} Sketcher;

/* The sketcher as a Painter, which borrows it. */
DynPainter sketcher_painter(Sketcher *sketcher);
