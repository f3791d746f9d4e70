/* The overlay's tabs as pages: which is shown, how far it is scrolled, and which row is lit. */
#pragma once

#include "ui/overlay/tab.h"

enum { TAB_COUNT = 6 };
#define NO_POINTER ((Point){-1, -1})

typedef struct {
    BoxOverlayTab tabs[TAB_COUNT];
    double scrolls[TAB_COUNT];
    int current;
    Rect view;     /* where the page shows, on screen */
    double height; /* of the page as last written */
    int targets;   /* how many the page had when it was last written */
    int focused;   /* the target that the arrow keys are on, or -1 */
    bool drags_scrollbar;
    Point pointer;
    const char *lit_anchor; /* or NULL */
    int64_t lit_until;
} Pager;

Pager pager_new(void);
void pager_finish(Pager *pager);

/* Has the current tab write itself. `page` comes with what the user has just done, if anything. */
Picture *pager_write(Pager *pager, Ui *ui, Page *page);

/* One past either end is the tab at the other. */
void pager_show(Pager *pager, int tab);
void pager_scroll_to(Pager *pager, double scroll);
void pager_scroll_by(Pager *pager, double distance);

/* Past the first or the last target, it scrolls instead. */
void pager_move_focus(Pager *pager, Ui *ui, int step);

/* Goes to the place that the inspector has been asked for, if there is one. */
void pager_follow_request(Pager *pager, Ui *ui);
