/* What the overlay's tabs write on: a dark page, a line at a time from the top. The panel scrolls
 * it, and what is out of view costs next to nothing. */
#pragma once

#include "ui/kit/builder.h"

/* The page's colours, which are the same in both themes. */
#define PAGE_BACKGROUND ((Color)0x1a1b1fff)
#define PAGE_CARD ((Color)0x2a2c32ff)
#define PAGE_RAISED ((Color)0x4b5059ff)
#define PAGE_BRIGHT ((Color)0xf1f3f5ff)
#define PAGE_DIM ((Color)0x9ba1acff)
#define PAGE_ADDRESS ((Color)0x9db0ffff)
#define PAGE_GOOD ((Color)0x8ce99aff)
#define PAGE_WARM ((Color)0xffd43bff)

#define PAGE_MONO ((TextStyle){.font = FONT_MONO, .size = 11.5})
#define PAGE_MONO_RIGHT ((TextStyle){.font = FONT_MONO, .size = 11.5, .align = ALIGN_RIGHT})
#define PAGE_SMALL ((TextStyle){.size = 12})

enum { PAGE_LINE = 20, PAGE_INSET = 14 };

/* Coordinates are the screen's, already scrolled. A line is 362 to 424 wide. */
typedef struct {
    Ui *ui;
    DynPainter painter;
    Rect view; /* what can be seen */
    Rect line; /* where writing goes; add to its y to move down */

    /* The remaining fields are private to the panel and the page_ functions. */
    Point pointer;
    bool is_clicked; /* at the pointer */
    bool is_entered; /* on the focused target */
    int targets;     /* so far */
    int focused;     /* -1: none */
    Rect focus_box;
    Rect revealed;      /* to be scrolled into view, unless it is nowhere */
    const char *anchor; /* the place that is lit, or NULL */
    bool is_asked;      /* it has only now been asked for */
    Rect anchor_box;
} Page;

/* Names the row about to be written as a place that a drawing can open (`asked_place` in
 * inspector.h). Once that is asked for, it returns true one time, so that the tab can unfold the
 * row, and the row is scrolled into view and lit for a moment. */
bool page_anchor(Page *page, const char *name);

/* Like page_anchor, for something `part.h` high that starts `part.y` below the line's top. */
void page_anchor_part(Page *page, const char *name, Rect part);

/* The anchor that is being asked for in this pass, or NULL. For a tab that must change what it
 * shows before that row can be written at all. */
const char *page_asked_anchor(const Page *page);

/* Writes from `x` to the end of the line, cut short to fit. Returns the x where the text ends. */
double page_put(const Page *page, double x, TextStyle style, Color color, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

/* Like page_put, within a column, in which `style` may align it to the right. */
void page_cell(const Page *page, double x, double width, TextStyle style, Color color,
               const char *format, ...) G_GNUC_PRINTF(6, 7);

/* One word of memory on a card: its name, its value and a note. The line does not move. */
enum { PAGE_CARD_HEIGHT = 64 };
void page_card(const Page *page, double x, double width, const char *name, const char *value,
               const char *note);

/* A dot of a vtable's colour, 10 wide. */
void page_dot(const Page *page, double x, Color color);

void page_next_line(Page *page);

/* A heading and a paragraph each move the line down past what they write. */
void page_heading(Page *page, const char *title, const char *note);
void page_paragraph(Page *page, Color color, const char *text);

/* Of a table of `count` lines that starts here, the rows that are in view:
 *     for (Rows rows = page_rows(page, count); page_next_row(page, &rows);)
 *         write_row(page, rows.index);
 * After the loop, the page is below the table. */
typedef struct {
    size_t index, next, end, count;
    double top;
} Rows;

Rows page_rows(const Page *page, size_t count);
bool page_next_row(Page *page, Rows *rows);

/* The line with its margins, as a row is lit. */
Rect page_row_box(const Page *page);
bool page_is_hovered(const Page *page, Rect box);

/* Makes the box something to click, or to reach with the arrow keys, and lights it; so call it
 * before writing there. Returns whether the user has just activated it. */
bool page_target(Page *page, Rect box);

/* A line with a switch. Returns whether the user has just flipped it. */
bool page_switch(Page *page, const char *label, bool is_on);
