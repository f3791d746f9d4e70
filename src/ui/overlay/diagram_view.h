/* The pointer diagram as pictures for the panel, which are made again only when its facts change.
 */
#pragma once

#include "inspect/diagram/diagram.h"
#include "ui/overlay/page.h"

/* All zero is an empty view. */
typedef struct {
    Pointers pointers;
    double width;
    DiagramLayout layout;
    Picture *head;   /* all that is above the first slot */
    GPtrArray *rows; /* a Picture for each slot, so that an opened one can part them */
} DiagramView;

void diagram_view_update(DiagramView *view, const Pointers *pointers, double width);
void diagram_view_finish(DiagramView *view);

/* Each paints at the page's line, and moves that down. */
void diagram_view_write_head(const DiagramView *view, Page *page);
void diagram_view_write_row(const DiagramView *view, Page *page, size_t position);

const DiagramRow *diagram_view_row(const DiagramView *view, size_t position);
