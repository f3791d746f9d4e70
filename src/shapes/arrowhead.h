/* The marks at the ends of an arrow. */
#pragma once

#include "paint/painter.h"

typedef enum { HEAD_NONE, HEAD_ARROW, HEAD_TRIANGLE, HEAD_DOT, HEAD_DIAMOND, HEAD_BAR } Arrowhead;

extern const char *const arrowhead_names[];

/* How far from the end of the shaft any head may have ink. */
double arrowhead_reach(Stroke stroke);

/* `stroke` is the shaft's. */
/* The head has the size that suits `stroke`, and is drawn with `pen`. */
void arrowhead_paint(DynPainter painter, Arrowhead head, const Path *shaft, bool at_end,
                     Stroke stroke, Stroke pen);
