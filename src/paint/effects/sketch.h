/* The hand-drawn look: a Painter that bends every path on its way to another. */
#pragma once

#include "paint/painter.h"

#define FONT_SKETCH "Comic Neue"

/* No point of a path moves further than this along either axis. */
#define SKETCH_REACH 5.5

typedef struct {
    DynPainter inner;
    uint32_t seed; /* the same seed bends the same path the same way */
} Sketcher;

/* Borrows the sketcher. */
DynPainter sketcher_painter(Sketcher *sketcher);
