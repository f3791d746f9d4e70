/* Every command that has a key, as it is now bound. */
#include "editor/commands/keymap.h"
#include "ui/kit/beside.h"
#include "ui/panels/menus.h"

static const Size SIZE = {764, 572};
static const double INSET = 22, COLUMN = 220, COLUMN_GAP = 30, ROW = 16.5;
static const double HEAD = 46, SECTION_GAP = 8, FOOT = 12;
static const TextStyle SMALL = {.size = 12};

static const char *const columns[][2] = {
    {"Tools", "Files"}, {"Edit", "Modes"}, {"Arrange", "View"}};

typedef struct {
    const char *title;
    ShortcutName keys; /* empty for a heading */
} Row;

static GArray *rows_of(const char *const sections[2]) {
    /* These keys are no commands. */
    static const Row fixed[] = {{"Next control, next panel", {"Tab, F6"}},
                                {"The overlay's tabs", {"Alt+1 to 5"}}};
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    for (int i = 0; i < 2; i++) {
        g_array_append_vals(rows, &(Row){.title = sections[i]}, 1);
        for (const Command *command = commands; command->name; command++) {
            const Row row = {command->title, command_shortcut(command)};
            if (*row.keys.text && g_strcmp0(command->section, sections[i]) == 0)
                g_array_append_val(rows, row);
        }
        if (g_str_equal(sections[i], "Modes"))
            g_array_append_vals(rows, fixed, G_N_ELEMENTS(fixed));
    }
    return rows;
}

/* Rows close up when more commands have keys. */
static double row_height(void) {
    double height = ROW;
    for (size_t c = 0; c < G_N_ELEMENTS(columns); c++) {
        g_autoptr(GArray) rows = rows_of(columns[c]);
        height = MIN(height, (SIZE.h - HEAD - SECTION_GAP - FOOT) / rows->len);
    }
    return height;
}

static void paint_column(const Ui *ui, DynPainter painter, const char *const sections[2],
                         Rect box) {
    g_autoptr(GArray) rows = rows_of(sections);
    for (guint i = 0; i < rows->len; i++, box.y += box.h) {
        const Row *row = &g_array_index(rows, Row, i);
        if (!*row->keys.text) {
            box.y += i > 0 ? SECTION_GAP : 0;
            paint_line(painter, row->title, (TextStyle){.size = 12, .weight = WEIGHT_BOLD}, box,
                       ui->theme->accent_text);
            continue;
        }
        paint_line(painter, row->title, SMALL, box, ui->theme->text);
        paint_line(painter, row->keys.text, (TextStyle){.size = 12, .align = ALIGN_RIGHT}, box,
                   ui->theme->muted);
    }
}

void shortcut_sheet_build(Ui *ui) {
    const Rect box =
        ui_beside_overlay(ui, (Rect){floor((ui->window.w - SIZE.w) / 2),
                                     floor((ui->window.h - SIZE.h) / 2), SIZE.w, SIZE.h});
    ui_panel(ui, ui_key("shortcuts-panel"), box);
    const DynPainter painter = ui_art_begin(ui);
    paint_line(painter, "Keyboard shortcuts", (TextStyle){.size = 15, .weight = WEIGHT_BOLD},
               (Rect){box.x + INSET, box.y + 12, COLUMN, 28}, ui->theme->text);
    paint_line(painter, "The wheel pans · Ctrl+wheel zooms · Space drags · Arrows nudge", SMALL,
               (Rect){box.x + INSET + COLUMN + COLUMN_GAP, box.y + 13, 2 * COLUMN, 28},
               ui->theme->muted);
    for (size_t c = 0; c < G_N_ELEMENTS(columns); c++)
        paint_column(ui, painter, columns[c],
                     (Rect){box.x + INSET + (COLUMN + COLUMN_GAP) * (double)c, box.y + HEAD, COLUMN,
                            row_height()});
    ui_art_end(ui, ui_key("shortcuts-text"), box);
    if (ui_button(ui, ui_key("shortcuts-close"), (Rect){box.x + box.w - 42, box.y + 10, 32, 32},
                  (ButtonLook){.icon = ICON_CLOSE}))
        editor_close_popover(ui->editor);
}
