/* The find and replace bar, and the highlights on what it found. */
#include "editor/edits/find.h"
#include "scene/query.h"
#include "ui/kit/panel.h"

enum {
    PAD = 6,
    CELL = 28,
    COUNT_WIDTH = 72,
    ALL_WIDTH = 2 * CELL,
    BUTTONS_WIDTH = COUNT_WIDTH + 3 * CELL
};

/* In a small window the bar keeps clear of the property panel. */
static const double RIGHT_PANEL = PROPERTIES_WIDTH + UI_MARGIN + 6;
static const double LEAST_WIDTH = 270, MOST_WIDTH = 380;

static const Color MATCH = 0xffd43b59, CURRENT_MATCH = 0xff922b66, CURRENT_EDGE = 0xe8590cff;

typedef struct {
    Finder *finder; /* NULL until the bar is first shown */
    char *replacement;
    uint32_t requests_met;
    const GArray *highlights;
} FindBar;

static void find_bar_drop(void *self) {
    FindBar *bar = self;
    g_clear_pointer(&bar->finder, finder_free);
    g_free(bar->replacement);
}

static Id query_key(void) {
    return ui_key("find-query");
}

static Id replacement_key(void) {
    return ui_key("find-replacement");
}

static bool is_shown(const Editor *editor) {
    return editor->interface.is_finding && !editor->play;
}

static Rect bar_box(const Ui *ui) {
    const double window = round(ui->window.w);
    const double width = clamp(window - 2 * RIGHT_PANEL, LEAST_WIDTH, MOST_WIDTH);
    return (Rect){MIN(round((window - width) / 2), window - RIGHT_PANEL - width),
                  2 * UI_MARGIN + UI_BAR, width, FIND_BAR_HEIGHT};
}

static void reveal(const FindBar *bar, const Ui *ui) {
    const Rect box = bar_box(ui);
    const Rect below = rect_moved(rect_of_size(ui->window), (Point){0, box.y + box.h});
    finder_reveal(bar->finder, rect_intersection(ui->editor->viewport.uncovered, below));
}

static void step(FindBar *bar, Ui *ui, bool backward) {
    finder_step(bar->finder, backward);
    reveal(bar, ui);
}

static void replace(FindBar *bar, Ui *ui, bool all) {
    if (all) {
        finder_replace_all(bar->finder, bar->replacement);
        return;
    }
    finder_replace(bar->finder, bar->replacement);
    reveal(bar, ui);
}

static bool is_composing(const Ui *ui) {
    const TextCursor *cursor = host_interaction(ui->host)->cursor;
    return cursor && cursor->preedit_end > cursor->preedit_start;
}

static void build_count(const Finder *finder, Ui *ui, Rect box) {
    g_autofree char *text =
        finder_count(finder) > 0
            ? g_strdup_printf("%zu of %zu", finder_current(finder) + 1, finder_count(finder))
            : g_strdup(*finder_query(finder) ? "No matches" : "");
    const TextStyle style = {.size = g_utf8_strlen(text, -1) > 10 ? 9 : 12, .align = ALIGN_CENTER};
    ui_caption(ui, ui_key("find-count"), box, text, style, ui->theme->muted);
}

/* They come before the buttons, so that Tab goes from one to the other. */
static void build_fields(FindBar *bar, Ui *ui, Rect field, Rect second) {
    const char *query =
        ui_hinted_field(ui, query_key(), field, finder_query(bar->finder), "Find", FIELD_LIVE);
    if (query) {
        finder_set_query(bar->finder, query);
        reveal(bar, ui);
    }
    const char *typed = ui_hinted_field(ui, replacement_key(), second, bar->replacement,
                                        "Replace with", FIELD_LIVE);
    if (typed) {
        g_free(bar->replacement);
        bar->replacement = g_strdup(typed);
    }
}

static void build_find_buttons(FindBar *bar, Ui *ui, Rect row) {
    build_count(bar->finder, ui, (Rect){row.x + 2, row.y, COUNT_WIDTH - 2, row.h});
    const bool has_none = finder_count(bar->finder) == 0;
    const Rect cell = {row.x + COUNT_WIDTH, row.y, CELL, row.h};
    const bool back = ui_button(ui, ui_key("find-previous"), cell,
                                (ButtonLook){.icon = "M6 12 L10 8 L14 12",
                                             .disabled = has_none,
                                             .tooltip = "Previous  ·  Shift+Enter"});
    const bool on = ui_button(ui, ui_key("find-next"), rect_moved(cell, (Point){CELL, 0}),
                              (ButtonLook){.icon = "M6 8 L10 12 L14 8",
                                           .disabled = has_none,
                                           .tooltip = "Next  ·  Enter"});
    if (back || on) {
        step(bar, ui, back);
        ui->focus_wanted = query_key();
    }
    if (ui_button(ui, ui_key("find-close"), rect_moved(cell, (Point){2 * CELL, 0}),
                  (ButtonLook){.icon = ICON_CLOSE, .tooltip = "Close  ·  Esc"}))
        editor_stop_finding(ui->editor);
}

static void build_replace_buttons(FindBar *bar, Ui *ui, Rect row) {

    const Rect one = {row.x + PAD, row.y, BUTTONS_WIDTH - ALL_WIDTH - 2 * PAD, row.h};
    ButtonLook look = {.label = "Replace",
                       .variant = "secondary",
                       .disabled = finder_count(bar->finder) == 0,
                       .tooltip = "Replace this match  ·  Enter"};
    if (ui_button(ui, ui_key("find-replace"), one, look))
        replace(bar, ui, false);
    look.label = "All";
    look.tooltip = "Replace every match  ·  Ctrl+Enter";
    if (ui_button(ui, ui_key("find-replace-all"),
                  (Rect){one.x + one.w + PAD, row.y, ALL_WIDTH, row.h}, look))
        replace(bar, ui, true);
}

static void build_bar(FindBar *bar, Ui *ui) {
    if (!bar->finder)
        bar->finder = finder_new(ui->editor);
    finder_refresh(bar->finder);
    if (bar->requests_met != ui->editor->interface.find_requests) {
        bar->requests_met = ui->editor->interface.find_requests;
        ui->focus_wanted = query_key();
        reveal(bar, ui);
    }
    const Rect box = bar_box(ui);
    const Rect field = {box.x + PAD, box.y + PAD, box.w - 2 * PAD - BUTTONS_WIDTH, CELL};
    const Rect buttons = {field.x + field.w, field.y, BUTTONS_WIDTH, CELL};
    const Point down = {0, CELL + PAD};
    ui_panel(ui, ui_key("find"), box);
    build_fields(bar, ui, field, rect_moved(field, down));
    build_find_buttons(bar, ui, buttons);
    build_replace_buttons(bar, ui, rect_moved(buttons, down));
    bar->highlights = finder_highlights(bar->finder);
}

static void find_bar_build(void *self, Ui *ui) {
    FindBar *bar = self;
    if (is_shown(ui->editor))
        build_bar(bar, ui);
}

static bool find_bar_handle(void *self, Ui *ui, const InputEvent *event) {
    FindBar *bar = self;

    if (!is_shown(ui->editor) || event->kind != INPUT_KEY || is_composing(ui))
        return false;
    const Id focused = host_interaction(ui->host)->focused;
    const bool in_query = focused == query_key(),
               in_field = in_query || focused == replacement_key();
    const bool is_idle = !focused && !host_has_pointer(ui->host) && !editor_is_mid_edit(ui->editor);
    const bool shift = event->modifiers & MOD_SHIFT;
    if (event->key == KEY_ESCAPE && (in_field || is_idle))
        editor_stop_finding(ui->editor);

    else if (event->key == KEY_ENTER && in_field && (in_query || shift))
        step(bar, ui, shift);
    else if (event->key == KEY_ENTER && in_field)
        replace(bar, ui, event->modifiers & MOD_CTRL);
    else
        return false;
    return true;
}

static bool is_under_a_control(const Ui *ui, Rect box) {
    for (int corner = 0; corner < 4; corner++)
        if (scene_pick(ui->scene, rect_at(box, (Point){corner & 1, corner >> 1}), 0) != SCENE_NONE)
            return true;
    return false;
}

static void find_bar_paint_over(const void *self, const Ui *ui, DynPainter painter) {
    const FindBar *bar = self;
    for (guint i = 0; is_shown(ui->editor) && i < bar->highlights->len; i++) {
        const Highlight *highlight = &g_array_index(bar->highlights, Highlight, i);
        if (is_under_a_control(ui, transform_rect(highlight->to_screen, highlight->box)))
            continue;
        const double pixel = 1 / transform_scale(highlight->to_screen);
        const Path box = path_crisp_box(rect_grown(highlight->box, pixel), 2 * pixel);
        paint_push_transform(painter, highlight->to_screen);
        paint_fill(painter, box, highlight->is_current ? CURRENT_MATCH : MATCH);
        if (highlight->is_current)
            paint_stroke(painter, box, (Stroke){.color = CURRENT_EDGE, .width = pixel});
        paint_pop(painter);
    }
}

static const PanelVTable vtable = {
    .any = VTABLE_HEAD_OF(FindBar, find_bar_drop),
    .build = find_bar_build,
    .handle = find_bar_handle,
    .paint_over = find_bar_paint_over,
};

BoxPanel find_bar_new(void) {
    const FindBar bar = {.replacement = g_strdup("")};
    return (BoxPanel){.any = box_from(&vtable.any, &bar)};
}
