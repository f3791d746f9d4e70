#include "ui/panels/welcome.h"

#include "editor/commands/keymap.h"

enum { WIDTH = 300, TITLE_HEIGHT = 52, ROW = 32, KEY_HEIGHT = 22, KEY_INSET = 7 };

static const struct {
    const char *command, *words;
} starts[] = {
    {"rect", "Draw a box"},
    {"widgets", "Add a widget that works"},
    {"paste", "Paste a screenshot to mark up"},
    {"open", "Open a drawing or an image"},
    {"commands", "Find any command, or the tour"},
};

/* It lies on the canvas, and is turned dark with it. */
static void paint_start(DynPainter painter, const char *words, const char *key, Rect row) {
    const TextStyle style = {.size = 12, .align = ALIGN_CENTER, .fit = TEXT_ONE_LINE};
    const double width = MAX(ceil(text_size(key, &style).w) + 2 * KEY_INSET, KEY_HEIGHT);
    const Rect cap = {row.x + row.w - width, row.y + (row.h - KEY_HEIGHT) / 2, width, KEY_HEIGHT};
    paint_line(painter, words, UI_TEXT, (Rect){row.x, row.y, row.w - width, row.h},
               theme_light.muted);
    paint_plate(painter, cap, 5, theme_light.field, theme_light.line);
    paint_line(painter, key, style, cap, theme_light.text);
}

static bool is_untouched(const Editor *editor) {
    return scene_count(editor->scene) == 0 && history_count(&editor->document.history) == 0 &&
           editor->document.drawing->background == COLOR_WHITE &&
           editor->tool.kind == TOOL_SELECT && !editor->play && !editor->inspector.is_open &&
           !editor->interface.is_choosing_background;
}

void welcome_paint(const Ui *ui, DynPainter painter) {
    if (!is_untouched(ui->editor))
        return;
    const size_t count = G_N_ELEMENTS(starts);
    const Point middle = rect_center(ui->editor->viewport.room);
    Rect row = {floor(middle.x - WIDTH / 2.0),
                floor(middle.y - (TITLE_HEIGHT + (double)count * ROW) / 2), WIDTH, ROW};
    paint_line(painter, "What will you draw?",
               (TextStyle){.size = 22, .weight = WEIGHT_MEDIUM, .align = ALIGN_CENTER}, row,
               theme_light.accent);
    row.y += TITLE_HEIGHT;
    for (size_t i = 0; i < count; i++) {
        const ShortcutName key = command_shortcut(command_named(starts[i].command));
        if (!*key.text)
            continue;
        paint_start(painter, starts[i].words, key.text, row);
        row.y += ROW;
    }
}
