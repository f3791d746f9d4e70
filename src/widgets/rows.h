/* What a list and a table share: options in rows that scroll, under a heading that does not. The
 * host keeps the scroll position, so it is never saved. */
#pragma once

#include "widgets/choices.h"

typedef struct {
    Choices choices;
    double radius;
} Rows;

/* Paints the words of one row. */
typedef void RowPainter(const Rows *rows, const DrawContext *context, int row, LabelLayout line,
                        DynPainter painter);

/* `first` is the first row that scrolls and can be chosen. */
void rows_draw(const Rows *rows, const DrawContext *context, int first, RowPainter *paint_row,
               DynPainter painter);
Reaction rows_event(const Rows *rows, const DrawContext *context, const InputEvent *event,
                    int first);

Rect rows_option_box(const void *self, const DrawContext *context, int option);
