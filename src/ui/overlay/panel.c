/* The overlay's panel: a row of tabs over a page that scrolls. */
#include "ui/kit/panel.h"
#include "ui/kit/focus.h"
#include "ui/overlay/subject.h"
#include "ui/overlay/tab.h"
#include "ui/overlay/tags.h"

#include <string.h>

static BoxOverlayTab (*const TAB_MAKERS[])(void) = {
    object_tab_new, scene_tab_new, types_tab_new, calls_tab_new, frame_tab_new, cost_tab_new,
};

enum { TAB_COUNT = G_N_ELEMENTS(TAB_MAKERS) };
static const double MAX_WIDTH = 452, TABS_HEIGHT = 30, TABS_INSET = 12, SCROLLBAR_WIDTH = 10;
static const Point NO_POINTER = {-1, -1};
static const double ABOVE_ANCHOR = 5 * PAGE_LINE; /* left in view, to show where the row is */
static const int64_t LIT_TIME = 2500;

typedef struct {
    BoxOverlayTab tabs[TAB_COUNT];
    double scrolls[TAB_COUNT];
    int current;
    double height; /* of the page as last written */
    int targets;   /* how many the page had when it was last written */
    int focused;   /* the target that the arrow keys are on, or -1 */
    bool drags_scrollbar;
    Point pointer;
    const char *lit_anchor; /* or NULL */
    int64_t lit_until;
} OverlayPanel;

Rect overlay_panel_box(const Editor *editor, Size window) {
    const double width = MIN(MAX_WIDTH, floor(window.w / 2)), top = BELOW_BARS;
    return editor->inspector.is_open
               ? (Rect){window.w - UI_MARGIN - width, top, width, window.h - top - UI_MARGIN}
               : RECT_NOWHERE;
}

static Rect tabs_box(const Ui *ui) {
    const Rect box = overlay_panel_box(ui->editor, ui->window);
    return (Rect){box.x + TABS_INSET, box.y + TABS_INSET, box.w - 2 * TABS_INSET, TABS_HEIGHT};
}

static Rect tab_box(const Ui *ui, int tab) {
    const Rect all = rect_grown(tabs_box(ui), -2);
    return (Rect){all.x + round(all.w * tab / TAB_COUNT), all.y, floor(all.w / TAB_COUNT), all.h};
}

static Rect view_box(const Ui *ui) {
    const Rect box = overlay_panel_box(ui->editor, ui->window);
    const double above = TABS_INSET + TABS_HEIGHT + 6;
    return (Rect){box.x, box.y + above, box.w, box.h - above - 8};
}

static void scroll_to(OverlayPanel *panel, const Ui *ui, double scroll) {
    panel->scrolls[panel->current] =
        round(clamp(scroll, 0, MAX(panel->height - view_box(ui).h, 0)));
}

static void scroll_by(OverlayPanel *panel, const Ui *ui, double distance) {
    scroll_to(panel, ui, panel->scrolls[panel->current] + distance);
}

static void reveal(OverlayPanel *panel, const Ui *ui, Rect box) {
    const Rect view = view_box(ui);
    if (rect_is_nowhere(box))
        scroll_by(panel, ui, 0);
    else
        scroll_by(panel, ui, MIN(box.y - view.y, MAX(box.y + box.h - view.y - view.h, 0)));
}

/* Has the current tab write itself. `page` comes with what the user has just done, if anything. */
static Picture *write_page(OverlayPanel *panel, Ui *ui, Page *page) {
    const DynOverlayTab tab = panel->tabs[panel->current].ref;
    const Rect view = view_box(ui);
    const double top = view.y - panel->scrolls[panel->current];
    BoxPainter recorder = recorder_new();
    page->ui = ui;
    page->painter = recorder.ref;
    page->view = view;
    page->line = (Rect){view.x + PAGE_INSET, top + 6, view.w - 2 * PAGE_INSET, PAGE_LINE};
    page->pointer = panel->drags_scrollbar ? NO_POINTER : panel->pointer;
    page->focused = ui->editor->inspector.has_keys ? panel->focused : -1;
    page->focus_box = page->revealed = page->anchor_box = RECT_NOWHERE;
    page->anchor = panel->lit_anchor;
    tab.vtable->build(tab.data, page);
    if (!rect_is_nowhere(page->anchor_box))
        paint_plate(page->painter, page->anchor_box, 4, color_faded(PAGE_WARM, 0.14), PAGE_WARM);
    panel->height = page->line.y - top + 6;
    panel->targets = page->targets;
    reveal(panel, ui, page->revealed);
    return recorder_finish(&recorder);
}

static void build_tabs(const OverlayPanel *panel, Ui *ui) {
    const DynPainter painter = ui_art_begin(ui);
    paint_fill(painter, path_crisp_box(tabs_box(ui), 7), PAGE_CARD);
    ui_art_end(ui, ui_key("overlay-tabs"), tabs_box(ui));
    for (int i = 0; i < TAB_COUNT; i++) {
        const char *title = panel->tabs[i].vtable->title;
        const Rect box = tab_box(ui, i);
        const DynPainter face = ui_art_begin(ui);
        if (i == panel->current)
            paint_plate(face, box, 5, PAGE_RAISED,
                        ui->editor->inspector.has_keys ? PAGE_ADDRESS : PAGE_RAISED);
        paint_line(face, title,
                   (TextStyle){.size = 13, .weight = WEIGHT_MEDIUM, .align = ALIGN_CENTER}, box,
                   i == panel->current || rect_contains(box, panel->pointer) ? PAGE_BRIGHT
                                                                             : PAGE_DIM);
        ui_art_end(ui, ui_key("overlay-tab/%s", title), box);
    }
}

static void show_tab(OverlayPanel *panel, int tab) {
    panel->current = (tab + TAB_COUNT) % TAB_COUNT;
    panel->focused = -1;
    panel->lit_anchor = NULL;
}

/* Returns whether there is such a place. With no anchor, it is the top of the tab. */
static bool go_to_place(OverlayPanel *panel, Ui *ui, const char *place) {
    const size_t length = strcspn(place, ":");
    g_autofree char *title = g_strndup(place, length);
    int tab = 0;
    while (tab < TAB_COUNT && g_ascii_strcasecmp(panel->tabs[tab].vtable->title, title) != 0)
        tab++;
    if (tab == TAB_COUNT)
        return false;
    show_tab(panel, tab);
    panel->scrolls[tab] = 0;
    if (!place[length])
        return true;
    panel->lit_anchor = place + length + 1;
    panel->lit_until = ui->editor->input.now + LIT_TIME;
    picture_unref(write_page(panel, ui, &(Page){.is_asked = true}));
    /* Unfolding the row may have folded another above it, so it is found afresh. */
    Page page = {0};
    picture_unref(write_page(panel, ui, &page));
    if (rect_is_nowhere(page.anchor_box))
        return false;
    /* The top of the tab says what it is about, so that stays if there is room under the row. */
    const double depth = page.anchor_box.y - page.view.y;
    if (depth > page.view.h * 0.6)
        scroll_by(panel, ui, depth - ABOVE_ANCHOR);
    return true;
}

static void follow_request(OverlayPanel *panel, Ui *ui) {
    Inspector *inspector = &ui->editor->inspector;
    const Symbol place = inspector->asked_place;
    if (ui->editor->input.now >= panel->lit_until)
        panel->lit_anchor = NULL;
    inspector->asked_place = 0;
    if (place)
        inspector->found_place = go_to_place(panel, ui, symbol_text(place)) ? place : 0;
}

static void overlay_panel_build(void *self, Ui *ui) {
    OverlayPanel *panel = self;
    if (!ui->editor->inspector.is_open) {
        ui->editor->inspector.has_keys = panel->drags_scrollbar = false;
        panel->pointer = NO_POINTER;
        return;
    }
    if (ui->is_acting)
        return;
    follow_request(panel, ui);
    const double scroll = panel->scrolls[panel->current];
    Picture *content = write_page(panel, ui, &(Page){0});
    if (scroll != panel->scrolls[panel->current]) {
        picture_unref(content);
        content = write_page(panel, ui, &(Page){0});
    }
    const Rect box = overlay_panel_box(ui->editor, ui->window), view = view_box(ui);
    const DynPainter painter = ui_art_begin(ui);
    paint_plate(painter, box, 10, PAGE_BACKGROUND, PAGE_CARD);
    paint_push_clip(painter, path_crisp_box(view, 0));
    picture_replay(content, painter);
    paint_pop(painter);
    picture_unref(content);
    paint_scroll_thumb(painter, rect_inset(view, 1, 0), panel->scrolls[panel->current], view.h,
                       panel->height, PAGE_DIM);
    ui_art_end(ui, ui_key("overlay-panel"), box);
    build_tabs(panel, ui);
}

static void move_focus(OverlayPanel *panel, Ui *ui, int step) {
    const int wanted = panel->focused + step;
    if (wanted < 0 || wanted >= panel->targets) {
        scroll_by(panel, ui, 2 * PAGE_LINE * step);
        return;
    }
    Page page = {0};
    panel->focused = wanted;
    picture_unref(write_page(panel, ui, &page));
    reveal(panel, ui, page.focus_box);
}

static bool handle_own_key(OverlayPanel *panel, Ui *ui, const InputEvent *event) {
    const DynOverlayTab tab = panel->tabs[panel->current].ref;
    const Key key = event->key;
    if (tab.vtable->handle && tab.vtable->handle(tab.data, ui, event))
        return true;
    if (key == KEY_LEFT || key == KEY_RIGHT)
        show_tab(panel, panel->current + (key == KEY_LEFT ? -1 : 1));
    else if (key == KEY_UP || key == KEY_DOWN)
        move_focus(panel, ui, key == KEY_UP ? -1 : 1);
    else if (key == KEY_PAGE_UP || key == KEY_PAGE_DOWN)
        scroll_by(panel, ui, (view_box(ui).h - PAGE_LINE) * (key == KEY_PAGE_UP ? -1 : 1));
    else if (key == KEY_HOME || key == KEY_END)
        scroll_to(panel, ui, key == KEY_HOME ? 0 : panel->height);
    else if (key == KEY_ENTER || key == ' ')
        picture_unref(write_page(panel, ui, &(Page){.is_entered = true}));
    else if (key == KEY_ESCAPE)
        ui->editor->inspector.has_keys = false;
    else
        return false;
    return true;
}

static bool handle_key(OverlayPanel *panel, Ui *ui, const InputEvent *event) {
    bool *has_keys = &ui->editor->inspector.has_keys;
    if (event->key == KEY_F6 && !event->modifiers) {
        *has_keys = !*has_keys;
        return true;
    }
    if (event->modifiers == MOD_ALT && event->key >= '1' && event->key < '1' + TAB_COUNT) {
        show_tab(panel, (int)(event->key - '1'));
        return true;
    }
    if (!*has_keys || event->key == KEY_MODIFIER)
        return false;
    if (!event->modifiers && handle_own_key(panel, ui, event))
        return true;
    /* Any other key is the canvas's, and so are those after it. */
    *has_keys = false;
    return false;
}

static void drag_scrollbar(OverlayPanel *panel, const Ui *ui) {
    const Rect view = view_box(ui);
    scroll_to(panel, ui, (panel->pointer.y - view.y) / view.h * panel->height - view.h / 2);
}

static void press(OverlayPanel *panel, Ui *ui) {
    const Rect view = view_box(ui);
    for (int i = 0; i < TAB_COUNT; i++)
        if (rect_contains(tab_box(ui, i), panel->pointer))
            show_tab(panel, i);
    if (!rect_contains(view, panel->pointer))
        return;
    ui->editor->inspector.has_keys = true;
    panel->focused = -1;
    panel->drags_scrollbar =
        panel->height > view.h && panel->pointer.x > view.x + view.w - SCROLLBAR_WIDTH;
    if (panel->drags_scrollbar)
        drag_scrollbar(panel, ui);
    else
        picture_unref(write_page(panel, ui, &(Page){.is_clicked = true}));
}

static bool handle_pointer(OverlayPanel *panel, Ui *ui, const InputEvent *event) {
    const bool is_inside = rect_contains(overlay_panel_box(ui->editor, ui->window), event->at);
    panel->pointer = event->kind == INPUT_LEAVE ? NO_POINTER : event->at;
    if (panel->drags_scrollbar) {
        if (event->kind == INPUT_MOVE)
            drag_scrollbar(panel, ui);
        panel->drags_scrollbar = event->kind != INPUT_RELEASE;
        return true;
    }
    if (event->kind == INPUT_PRESS && !is_inside)
        ui->editor->inspector.has_keys = false;
    if (!is_inside)
        return subject_pick_control(ui, event);
    if (event->kind == INPUT_WHEEL)
        scroll_by(panel, ui, 3 * PAGE_LINE * event->wheel.y);
    else if (input_is_left(event, INPUT_PRESS))
        press(panel, ui);
    return event->kind == INPUT_WHEEL || event->kind == INPUT_PRESS;
}

static bool overlay_panel_handle(void *self, Ui *ui, const InputEvent *event) {
    if (!ui->editor->inspector.is_open)
        return false;
    return input_is_pointer(event) ? handle_pointer(self, ui, event)
                                   : event->kind == INPUT_KEY && handle_key(self, ui, event);
}

static int64_t overlay_panel_next_tick(const void *self, const Ui *ui) {
    const OverlayPanel *panel = self;
    const DynOverlayTab tab = panel->tabs[panel->current].ref;
    if (!ui->editor->inspector.is_open)
        return TIME_NEVER;
    const int64_t tick = tab.vtable->next_tick ? tab.vtable->next_tick(tab.data, ui) : TIME_NEVER;
    return panel->lit_anchor ? MIN(tick, panel->lit_until) : tick;
}

static void overlay_panel_paint_over(const void *self, const Ui *ui, DynPainter painter) {
    (void)self;
    overlay_paint_control_tags(ui, painter);
}

static void overlay_panel_drop(void *self) {
    OverlayPanel *panel = self;
    for (int i = 0; i < TAB_COUNT; i++)
        box_drop(&panel->tabs[i].any);
}

static const PanelVTable overlay_panel_vtable = {
    .any = VTABLE_HEAD_OF(OverlayPanel, overlay_panel_drop),
    .build = overlay_panel_build,
    .handle = overlay_panel_handle,
    .paint_over = overlay_panel_paint_over,
    .next_tick = overlay_panel_next_tick,
};

BoxPanel overlay_panel_new(void) {
    OverlayPanel panel = {.focused = -1, .pointer = NO_POINTER};
    for (int i = 0; i < TAB_COUNT; i++)
        panel.tabs[i] = TAB_MAKERS[i]();
    return (BoxPanel){.any = box_from(&overlay_panel_vtable.any, &panel)};
}
