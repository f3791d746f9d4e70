#include "ui/overlay/pager.h"

#include <string.h>

static BoxOverlayTab (*const TAB_MAKERS[])(void) = {
    object_tab_new, scene_tab_new, types_tab_new, calls_tab_new, frame_tab_new, cost_tab_new,
};

G_STATIC_ASSERT(G_N_ELEMENTS(TAB_MAKERS) == TAB_COUNT);

static const double ABOVE_ANCHOR = 5 * PAGE_LINE; /* left in view, to show where the row is */
static const int64_t LIT_TIME = 2500;

Pager pager_new(void) {
    Pager pager = {.focused = -1, .pointer = NO_POINTER};
    for (int i = 0; i < TAB_COUNT; i++)
        pager.tabs[i] = TAB_MAKERS[i]();
    return pager;
}

void pager_finish(Pager *pager) {
    for (int i = 0; i < TAB_COUNT; i++)
        box_drop(&pager->tabs[i].any);
}

void pager_scroll_to(Pager *pager, double scroll) {
    pager->scrolls[pager->current] = round(clamp(scroll, 0, MAX(pager->height - pager->view.h, 0)));
}

void pager_scroll_by(Pager *pager, double distance) {
    pager_scroll_to(pager, pager->scrolls[pager->current] + distance);
}

static void reveal(Pager *pager, Rect box) {
    const Rect view = pager->view;
    if (rect_is_nowhere(box))
        pager_scroll_by(pager, 0);
    else
        pager_scroll_by(pager, MIN(box.y - view.y, MAX(box.y + box.h - view.y - view.h, 0)));
}

Picture *pager_write(Pager *pager, Ui *ui, Page *page) {
    const DynOverlayTab tab = pager->tabs[pager->current].ref;
    const Rect view = pager->view;
    const double top = view.y - pager->scrolls[pager->current];
    BoxPainter recorder = recorder_new();
    page->ui = ui;
    page->painter = recorder.ref;
    page->view = view;
    page->line = (Rect){view.x + PAGE_INSET, top + 6, view.w - 2 * PAGE_INSET, PAGE_LINE};
    page->pointer = pager->drags_scrollbar ? NO_POINTER : pager->pointer;
    page->focused = ui->editor->inspector.has_keys ? pager->focused : -1;
    page->focus_box = page->revealed = page->anchor_box = RECT_NOWHERE;
    page->anchor = pager->lit_anchor;
    tab.vtable->build(tab.data, page);
    if (!rect_is_nowhere(page->anchor_box))
        paint_plate(page->painter, page->anchor_box, 4, color_faded(PAGE_WARM, 0.14), PAGE_WARM);
    pager->height = page->line.y - top + 6;
    pager->targets = page->targets;
    reveal(pager, page->revealed);
    return recorder_finish(&recorder);
}

void pager_show(Pager *pager, int tab) {
    pager->current = (tab + TAB_COUNT) % TAB_COUNT;
    pager->focused = -1;
    pager->lit_anchor = NULL;
}

/* Returns whether there is such a place. With no anchor, it is the top of the tab. */
static bool go_to_place(Pager *pager, Ui *ui, const char *place) {
    const size_t length = strcspn(place, ":");
    g_autofree char *title = g_strndup(place, length);
    int tab = 0;
    while (tab < TAB_COUNT && g_ascii_strcasecmp(pager->tabs[tab].vtable->title, title) != 0)
        tab++;
    if (tab == TAB_COUNT)
        return false;
    pager_show(pager, tab);
    pager->scrolls[tab] = 0;
    if (!place[length])
        return true;
    pager->lit_anchor = place + length + 1;
    pager->lit_until = ui->editor->input.now + LIT_TIME;
    picture_unref(pager_write(pager, ui, &(Page){.is_asked = true}));
    /* Unfolding the row may have folded another above it, so it is found afresh. */
    Page page = {0};
    picture_unref(pager_write(pager, ui, &page));
    if (rect_is_nowhere(page.anchor_box))
        return false;
    /* The top of the tab says what it is about, so that stays if there is room under the row. */
    const double depth = page.anchor_box.y - page.view.y;
    if (depth > page.view.h * 0.6)
        pager_scroll_by(pager, depth - ABOVE_ANCHOR);
    return true;
}

void pager_follow_request(Pager *pager, Ui *ui) {
    Inspector *inspector = &ui->editor->inspector;
    const Symbol place = inspector->asked_place;
    if (ui->editor->input.now >= pager->lit_until)
        pager->lit_anchor = NULL;
    inspector->asked_place = 0;
    if (place)
        inspector->found_place = go_to_place(pager, ui, symbol_text(place)) ? place : 0;
}

void pager_move_focus(Pager *pager, Ui *ui, int step) {
    const int wanted = pager->focused + step;
    if (wanted < 0 || wanted >= pager->targets) {
        pager_scroll_by(pager, 2 * PAGE_LINE * step);
        return;
    }
    Page page = {0};
    pager->focused = wanted;
    picture_unref(pager_write(pager, ui, &page));
    reveal(pager, page.focus_box);
}
