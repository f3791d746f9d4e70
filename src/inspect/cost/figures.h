/* One job, compiled several ways: adding up the perimeters of boxed figures of four types. The
 * overlay shows this code, and both it and the benchmark time it. */
#pragma once

#include "trait/vec.h"

#include <stdint.h>

#define FIGURES_SOURCE "src/inspect/cost/figures.c"

typedef enum {
    FIGURE_SQUARE,
    FIGURE_OBLONG,
    FIGURE_TRIANGLE,
    FIGURE_HEXAGON,
    FIGURE_KINDS
} FigureKind;

BoxAny figure_new(FigureKind kind, int a, int b, int c);

/* Makes it a figure of another type, where it is. */
void figure_change(BoxAny *figure, FigureKind kind);

typedef long Total(const Vec *figures);

/* The copies of a generic function, each for figures of one type. */
Total total_square, total_oblong, total_triangle, total_hexagon;

/* For squares, with a direct call that is not inlined. */
Total total_called;

/* For any mix. */
Total total_switch, total_dyn;

/* What the compiler made for one type. */
typedef struct {
    const char *name;
    Total *total;     /* its copy of the generic function */
    uintptr_t method; /* what its vtable holds */
    size_t vtable_size;
} FigureCode;

FigureCode figure_code(FigureKind kind);
