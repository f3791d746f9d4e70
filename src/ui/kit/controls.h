/* Controls that are put together from the builder's. */
#pragma once

#include "editor/layout/colors.h"
#include "ui/kit/builder.h"

/* A line across a panel. */
void ui_rule(Ui *ui, Id key, Point left, double width);

/* A small quiet button that shows an icon in the colour given. */
bool ui_icon_button(Ui *ui, Id key, Rect box, const char *icon, Color ink, const char *tooltip);

/* The look of the chosen one of several buttons that share a well. */
ButtonLook ui_raised_look(const Ui *ui, const char *label);

/* A choice among names: buttons with the keys KEY-0, KEY-1 and so on if they are few and fit, or
 * else a select. A `chosen` of -1 is a mixed value. Returns the index picked, or -1. */
int ui_choice(Ui *ui, Id key, Rect box, const char *const *names, int chosen);

/* A select that says "Mixed" while `chosen` is -1. */
int ui_mixed_select(Ui *ui, Id key, Rect box, const char *const *names, int chosen);

/* A checkbox that can also show a mixed value. */
bool ui_flag(Ui *ui, Id key, Rect box, const char *label, bool is_set, bool is_mixed);

void paint_swatch(DynPainter painter, Rect box, Color color, const Theme *theme);

/* A named colour has a dot. */
bool ui_swatch(Ui *ui, Id key, Rect box, Swatch swatch, bool is_chosen);

/* Which rows of a list are in view. All zero is the top. */
typedef struct {
    double first;      /* keeps the fractions that a touchpad sends */
    size_t shown, all; /* as the last pass found them */
    double grip;       /* how far down the thumb it is held */
} Scroller;

/* Tells the scroller how many rows fit and how many there are. Returns the first row to show. */
size_t scroller_fit(Scroller *scroller, size_t shown, size_t all);
void scroller_move(Scroller *scroller, double rows);
void scroller_reveal(Scroller *scroller, size_t row);

/* A thumb to drag, unless all rows are in view. */
void ui_scroll_bar(Ui *ui, Id key, Rect track, Scroller *scroller);

/* Whether the event turns the wheel over the box, and no open list wants it. */
bool ui_is_wheel_over(const Ui *ui, const InputEvent *event, Rect box);

#define ICON_FOLDED "M8.5 6.5 L12 10 L8.5 13.5"
#define ICON_UNFOLDED "M6.5 8.5 L10 12 L13.5 8.5"
