#include "ui/panels/welcome.h"

#include "editor/commands/keymap.h"
#include "editor/layout/kit.h"

#include <string.h>

enum { WIDTH = 300, TITLE_HEIGHT = 52, ROW = 32, KEY_HEIGHT = 22, KEY_INSET = 7 };
enum { START_COLUMNS = 4, START_WIDTH = 104, START_GAP = 6 };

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

/* The heading's row. */
static Rect first_row(const Ui *ui) {
    const Point middle = rect_center(ui->editor->viewport.room);
    const size_t count = G_N_ELEMENTS(starts);
    return (Rect){floor(middle.x - WIDTH / 2.0),
                  floor(middle.y - (TITLE_HEIGHT + (double)count * ROW) / 2), WIDTH, ROW};
}

void welcome_build(Ui *ui) {
    if (!is_untouched(ui->editor))
        return;
    g_autoptr(GPtrArray) offered = g_ptr_array_new();
    for (const Command *command = commands; command->name; command++)
        if (command->run_with == kit_add_start)
            g_ptr_array_add(offered, (void *)command);
    const Rect room = ui->editor->viewport.room;
    const guint columns =
        room.w >= offered->len * (START_WIDTH + START_GAP) ? offered->len : START_COLUMNS;
    const guint rows = (offered->len + columns - 1) / columns;
    const double top = room.y + room.h - rows * (UI_ROW + START_GAP);
    const size_t keys = G_N_ELEMENTS(starts);
    if (top - UI_ROW < first_row(ui).y + TITLE_HEIGHT + (double)keys * ROW)
        return;
    ui_caption(
        ui, ui_key("welcome-starts"),
        (Rect){floor(rect_center(room).x - START_WIDTH / 2.0), top - UI_ROW, START_WIDTH, UI_ROW},
        "Or start from", (TextStyle){.size = 13, .align = ALIGN_CENTER}, ui->theme->muted);
    for (guint i = 0; i < offered->len; i++) {
        const Command *command = offered->pdata[i];
        const guint row = i / columns, in_row = MIN(columns, offered->len - row * columns);
        const double left = rect_center(room).x +
                            (i % columns - in_row / 2.0) * (START_WIDTH + START_GAP) +
                            START_GAP / 2.0;
        ui_command(ui, ui_key("welcome-%s", command->name),
                   (Rect){floor(left), top + row * (UI_ROW + START_GAP), START_WIDTH, UI_ROW},
                   command,
                   (ButtonLook){command->title + strlen(START_TITLE), .variant = "secondary"});
    }
}

void welcome_paint(const Ui *ui, DynPainter painter) {
    if (!is_untouched(ui->editor))
        return;
    const size_t count = G_N_ELEMENTS(starts);
    Rect row = first_row(ui);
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
