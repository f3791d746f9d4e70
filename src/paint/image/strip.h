/* Some rows of a picture that is mostly one colour, its ground. They are cut into columns, and in
 * each only the rows that hold anything else need have pixels. */
#pragma once

#include "paint/image.h"

enum { STRIP_HEIGHT = 128, COLUMN_WIDTH = 64 };

/* From `top` up to but not including `bottom`. */
typedef struct {
    int top, bottom;
} Rows;

typedef struct {
    int top;           /* in the picture; a multiple of STRIP_HEIGHT */
    Pixels pixels;     /* undefined outside `inked` */
    const Rows *inked; /* for each column */
    uint32_t ground[COLUMN_WIDTH];
} Strip;

static inline int strips_in(int height) {
    return (height + STRIP_HEIGHT - 1) / STRIP_HEIGHT;
}

static inline int columns_in(int width) {
    return (width + COLUMN_WIDTH - 1) / COLUMN_WIDTH;
}

static inline size_t strip_column_width(const Strip *strip, int column) {
    return (size_t)MIN(COLUMN_WIDTH, strip->pixels.width - column * COLUMN_WIDTH);
}

/* The pixels of one row of a column. */
static inline const uint32_t *strip_cell(const Strip *strip, int column, int y) {
    const Rows inked = strip->inked[column];
    return y < inked.top || y >= inked.bottom
               ? strip->ground
               : strip->pixels.argb + (size_t)(y * strip->pixels.width + column * COLUMN_WIDTH);
}
