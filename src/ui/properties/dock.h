/* Where the property panel stands, so that it does not hide the selection. */
#pragma once

#include "ui/kit/builder.h"

/* All zero is at the right. */
typedef struct {
    bool is_left;
    bool gives_way;    /* it is folded, since it would hide something on either side */
    bool is_asked_for; /* it is open, whatever that hides, until the selection changes */
    Id first;          /* this and `count` stand for the selection */
    guint count;
} Dock;

/* Notes the selection. Call it in every pass, first. */
void dock_follow(Dock *dock, const Editor *editor);

/* The box for a panel of that size; nowhere if it is folded. It keeps still while `is_in_use`. */
Rect dock_place(Dock *dock, const Ui *ui, Size size, bool is_in_use);

/* The button that folds the panel, and the one that stands for it while it is folded. */
void dock_fold_button(Dock *dock, Ui *ui, Rect box);
void dock_tab(Dock *dock, Ui *ui);

/* Where the right edge of a picker goes, beside the panel. */
double dock_beside(const Dock *dock, Rect panel, double width);
