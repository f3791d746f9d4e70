#include "ui/kit/hints.h"

#include "ui/kit/focus.h"
#include "ui/kit/panel.h"
#include "ui/panels/bars.h"

static const TextStyle STYLE = {.size = 12, .align = ALIGN_CENTER, .fit = TEXT_ONE_LINE};
static const double HEIGHT = 26, INSET = 10;
static const Color DARK = 0x1f2937ff;

static double pill_width(const char *text) {
    return ceil(text_size(text, &STYLE).w) + 2 * INSET;
}

static void paint_pill(DynPainter painter, const char *text, Rect box, Color fill, Color ink) {
    paint_fill(painter, path_crisp_box(box, 7), fill);
    paint_line(painter, text, STYLE, rect_inset(box, INSET - 1, 0), ink);
}

static const char *hint_for(const Ui *ui) {
    const Editor *editor = ui->editor;
    const Id edited = host_interaction(ui->host)->edited;
    if (editor->interface.notice || editor->interface.is_under_dialog ||
        editor->interface.popover != POPOVER_NONE || editor->interface.is_choosing_background ||
        !ui_focused(ui))
        return editor_hint(editor);
    if (edited == ui_key("pick-query"))
        return "Type to narrow the list · Up and Down choose · Enter picks · Esc closes";
    if (edited)
        return g_str_has_prefix(symbol_text(edited), "property-")
                   ? "Tab goes to the next control · Esc returns to the canvas · The value is kept"
                   : editor_hint(editor);
    if (ui_focused(ui) == ui_key("layers-list"))
        return "Up and Down select · Enter renames · Space hides · Left and Right fold";
    return "Tab and the arrows move · F6 goes to the next panel · Esc returns to the canvas";
}

void hint_paint(const Ui *ui, const char *instead, DynPainter painter) {
    const Editor *editor = ui->editor;
    const Rect last = bars_button_box(ui, editor->play ? "zoom-in" : "redo");
    const Rect panel = overlay_panel_box(editor, ui->window);
    const double left = last.x + last.w + UI_MARGIN,
                 right = rect_is_nowhere(panel) ? ui->window.w : panel.x;
    g_autofree char *text = g_strdup(instead && !editor->interface.notice ? instead : hint_for(ui));
    /* Its parts come most useful first, so the last are dropped to fit. */
    for (char *part;
         pill_width(text) > right - UI_MARGIN - left && (part = g_strrstr(text, " · "));)
        *part = '\0';
    const double width = MIN(pill_width(text), right - UI_MARGIN - left);
    const Rect box = {floor(MAX((right - width) / 2, left)), rect_center(last).y - HEIGHT / 2,
                      width, HEIGHT};
    if (editor->interface.notice)
        paint_pill(painter, text, box, DARK, COLOR_WHITE);
    else
        paint_pill(painter, text, box, color_faded(ui->theme->surface, 0.94), ui->theme->muted);
}

void tooltip_paint(const Ui *ui, DynPainter painter) {
    if (!ui->tooltip)
        return;
    const Rect anchor = ui->tooltip_anchor;
    const double width = pill_width(ui->tooltip), gap = 10;
    const bool is_below = anchor.y < ui->window.h / 2;
    const Rect box = {
        floor(clamp(rect_center(anchor).x - width / 2, UI_PAD, ui->window.w - UI_PAD - width)),
        is_below ? anchor.y + anchor.h + gap : anchor.y - gap - HEIGHT, width, HEIGHT};
    /* The theme's opposite, so that it stands out from any panel. */
    paint_pill(painter, ui->tooltip, box, ui->theme->text, ui->theme->surface);
}
