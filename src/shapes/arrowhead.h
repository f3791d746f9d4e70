/* The heads at the ends of an arrow. */
#pragma once

#include "paint/painter.h"

typedef enum {
    HEAD_NONE,
    HEAD_ARROW,
    HEAD_TRIANGLE,
    HEAD_DOT,
    HEAD_DIAMOND,
    HEAD_BAR,
    HEAD_HOLLOW_TRIANGLE,
    HEAD_HOLLOW_DOT,
    HEAD_HOLLOW_DIAMOND,
    HEAD_ONE, /* this and the rest are crow's feet */
    HEAD_MANY,
    HEAD_ONE_OR_MANY,
    HEAD_EXACTLY_ONE,
    HEAD_ZERO_OR_ONE,
    HEAD_ZERO_OR_MANY,
} Arrowhead;

extern const char *const arrowhead_names[];

/* How far from the end of the shaft any head may have ink. */
double arrowhead_reach(Stroke stroke);

/* How much of the shaft the head is aimed along. */
double arrowhead_cover(Arrowhead head, Stroke stroke);

/* The width of stroke whose heads are `length` long. */
double arrowhead_width_for(double length);

/* A copy of the shaft, less what would show through hollow heads. */
Path arrowhead_shaft(const Path *shaft, Arrowhead start, Arrowhead end, Stroke stroke);

/* Paints a head of the size that suits `stroke`, and draws it with `pen`. */
void arrowhead_paint(DynPainter painter, Arrowhead head, const Path *shaft, bool at_end,
                     Stroke stroke, Stroke pen);
