/* Every command that has a key, as it is now bound. */
#include "editor/keymap.h"
#include "ui/menus.h"

static const Size SIZE = {764, 572};
static const double INSET = 22, COLUMN = 220, COLUMN_GAP = 30, ROW = 16.5;
static const TextStyle SMALL = {.size = 12};

static void paint_row(const Ui *ui, DynPainter painter, const char *title, const char *keys,
                      Rect *row) {
    row->y += ROW;
    paint_line(painter, title, SMALL, *row, ui->theme->text);
    paint_line(painter, keys, (TextStyle){.size = 12, .align = ALIGN_RIGHT}, *row,
               ui->theme->muted);
}

static void paint_section(const Ui *ui, DynPainter painter, const char *section, Rect *row) {
    paint_line(painter, section, (TextStyle){.size = 12, .weight = WEIGHT_BOLD}, *row,
               ui->theme->accent_text);
    for (const Command *command = commands; command->name; command++) {
        const ShortcutName key = command_shortcut(command);
        if (*key.text && g_strcmp0(command->section, section) == 0)
            paint_row(ui, painter, command->title, key.text, row);
    }
    if (g_str_equal(section, "Modes")) { /* these keys are no commands */
        paint_row(ui, painter, "Next control, next panel", "Tab, F6", row);
        paint_row(ui, painter, "The overlay's tabs", "Alt+1 to 5", row);
    }
    row->y += ROW + 8;
}

void shortcut_sheet_build(Ui *ui) {
    static const char *const columns[][2] = {
        {"Tools", "Files"}, {"Edit", "Modes"}, {"Arrange", "View"}};
    const Rect box = {floor((ui->window.w - SIZE.w) / 2), floor((ui->window.h - SIZE.h) / 2),
                      SIZE.w, SIZE.h};
    ui_panel(ui, ui_key("shortcuts-panel"), box);
    const DynPainter painter = ui_art_begin(ui);
    paint_line(painter, "Keyboard shortcuts", (TextStyle){.size = 15, .weight = WEIGHT_BOLD},
               (Rect){box.x + INSET, box.y + 12, COLUMN, 28}, ui->theme->text);
    paint_line(painter, "The wheel pans · Ctrl+wheel zooms · Space drags · Arrows nudge", SMALL,
               (Rect){box.x + INSET + COLUMN + COLUMN_GAP, box.y + 13, 2 * COLUMN, 28},
               ui->theme->muted);
    for (size_t c = 0; c < G_N_ELEMENTS(columns); c++) {
        Rect row = {box.x + INSET + (COLUMN + COLUMN_GAP) * (double)c, box.y + 46, COLUMN, ROW};
        paint_section(ui, painter, columns[c][0], &row);
        paint_section(ui, painter, columns[c][1], &row);
    }
    ui_art_end(ui, ui_key("shortcuts-text"), box);
    if (ui_button(ui, ui_key("shortcuts-close"), (Rect){box.x + box.w - 42, box.y + 10, 32, 32},
                  (ButtonLook){.icon = ICON_CLOSE}))
        editor_close_popover(ui->editor);
}
