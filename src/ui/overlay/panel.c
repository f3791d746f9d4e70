/* The overlay's panel: a row of tabs over a page that scrolls. */
#include "ui/kit/panel.h"
#include "ui/kit/focus.h"
#include "ui/overlay/pager.h"
#include "ui/overlay/subject.h"
#include "ui/overlay/tags.h"

static const double MAX_WIDTH = 452, TABS_HEIGHT = 30, TABS_INSET = 12, SCROLLBAR_WIDTH = 10;
/* The panel holds nothing but its pages. */
typedef Pager OverlayPanel;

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

static void overlay_panel_build(void *self, Ui *ui) {
    OverlayPanel *panel = self;
    if (!ui->editor->inspector.is_open) {
        ui->editor->inspector.has_keys = panel->drags_scrollbar = false;
        panel->pointer = NO_POINTER;
        return;
    }
    panel->view = view_box(ui);
    if (ui->is_acting)
        return;
    pager_follow_request(panel, ui);
    const double scroll = panel->scrolls[panel->current];
    Picture *content = pager_write(panel, ui, &(Page){0});
    if (scroll != panel->scrolls[panel->current]) {
        picture_unref(content);
        content = pager_write(panel, ui, &(Page){0});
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

static bool handle_own_key(OverlayPanel *panel, Ui *ui, const InputEvent *event) {
    const DynOverlayTab tab = panel->tabs[panel->current].ref;
    const Key key = event->key;
    if (tab.vtable->handle && tab.vtable->handle(tab.data, ui, event))
        return true;
    if (key == KEY_LEFT || key == KEY_RIGHT)
        pager_show(panel, panel->current + (key == KEY_LEFT ? -1 : 1));
    else if (key == KEY_UP || key == KEY_DOWN)
        pager_move_focus(panel, ui, key == KEY_UP ? -1 : 1);
    else if (key == KEY_PAGE_UP || key == KEY_PAGE_DOWN)
        pager_scroll_by(panel, (view_box(ui).h - PAGE_LINE) * (key == KEY_PAGE_UP ? -1 : 1));
    else if (key == KEY_HOME || key == KEY_END)
        pager_scroll_to(panel, key == KEY_HOME ? 0 : panel->height);
    else if (key == KEY_ENTER || key == ' ')
        picture_unref(pager_write(panel, ui, &(Page){.is_entered = true}));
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
        pager_show(panel, (int)(event->key - '1'));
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
    pager_scroll_to(panel, (panel->pointer.y - view.y) / view.h * panel->height - view.h / 2);
}

static void press(OverlayPanel *panel, Ui *ui) {
    const Rect view = view_box(ui);
    for (int i = 0; i < TAB_COUNT; i++)
        if (rect_contains(tab_box(ui, i), panel->pointer))
            pager_show(panel, i);
    if (!rect_contains(view, panel->pointer))
        return;
    ui->editor->inspector.has_keys = true;
    panel->focused = -1;
    panel->drags_scrollbar =
        panel->height > view.h && panel->pointer.x > view.x + view.w - SCROLLBAR_WIDTH;
    if (panel->drags_scrollbar)
        drag_scrollbar(panel, ui);
    else
        picture_unref(pager_write(panel, ui, &(Page){.is_clicked = true}));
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
        pager_scroll_by(panel, 3 * PAGE_LINE * event->wheel.y);
    else if (input_is_left(event, INPUT_PRESS))
        press(panel, ui);
    return event->kind == INPUT_WHEEL || event->kind == INPUT_PRESS;
}

static bool overlay_panel_handle(void *self, Ui *ui, const InputEvent *event) {
    if (!ui->editor->inspector.is_open)
        return false;
    OverlayPanel *panel = self;
    panel->view = view_box(ui);
    return input_is_pointer(event) ? handle_pointer(panel, ui, event)
                                   : event->kind == INPUT_KEY && handle_key(panel, ui, event);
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
    pager_finish(self);
}

static const PanelVTable overlay_panel_vtable = {
    .any = VTABLE_HEAD_OF(OverlayPanel, overlay_panel_drop),
    .build = overlay_panel_build,
    .handle = overlay_panel_handle,
    .paint_over = overlay_panel_paint_over,
    .next_tick = overlay_panel_next_tick,
};

BoxPanel overlay_panel_new(void) {
    const OverlayPanel panel = pager_new();
    return (BoxPanel){.any = box_from(&overlay_panel_vtable.any, &panel)};
}
