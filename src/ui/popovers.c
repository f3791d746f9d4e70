/* What opens over the canvas and closes at a click elsewhere. */
#include "catalog/catalog.h"
#include "ui/panels.h"

#include <string.h>

static const double BELOW_BARS = UI_MARGIN + UI_BAR + 8;

static void paint_command_row(const Ui *ui, DynPainter painter, const Command *command, Rect box,
                              double opacity) {
    paint_line(painter, command->title, UI_TEXT, box, color_faded(ui->theme->text, opacity));
    paint_line(painter, command_shortcut(command).text,
               (TextStyle){.size = 12, .align = ALIGN_RIGHT}, box,
               color_faded(ui->theme->muted, opacity));
}

static void menu_build(Ui *ui) {
    static const char *const items[] = {"new",     "open",      "save",
                                        "save-as", "export",    "",
                                        "fit-all", "overlay",   "copy-inspection",
                                        "",        "shortcuts", "tour",
                                        "",        "quit"};
    static const double WIDTH = 256, RULE = 9;
    double height = 2 * UI_PAD;
    for (size_t i = 0; i < G_N_ELEMENTS(items); i++)
        height += *items[i] ? UI_ROW : RULE;
    ui_panel(ui, ui_key("menu-panel"), (Rect){UI_MARGIN, BELOW_BARS, WIDTH, height});
    Rect row = {UI_MARGIN + UI_PAD, BELOW_BARS + UI_PAD, WIDTH - 2 * UI_PAD, UI_ROW};
    for (size_t i = 0; i < G_N_ELEMENTS(items); i++) {
        const Command *command = *items[i] ? command_named(items[i]) : NULL;
        row.h = command ? UI_ROW : RULE;
        if (command)
            ui_command(ui, ui_key("menu-%s", items[i]), row, command, (ButtonLook){0});
        const DynPainter painter = ui_art_begin(ui);
        if (command)
            paint_command_row(ui, painter, command, rect_inset(row, 10, 0),
                              command_is_enabled(command, ui->editor) ? 1 : 0.4);
        else
            paint_fill(painter, path_crisp_box(rect_inset(row, 6, 4), 0), ui->theme->line);
        ui_art_end(ui, ui_key("menu-row-%zu", i), rect_inset(row, 2, 0));
        row.y += row.h;
    }
}

/* The real thing, drawn small through a borrowed fat pointer. */
static void paint_preview(DynDraw object, Rect room, DynPainter painter) {
    Size size = draw_measure(object, object_type(object)->size);
    size.w = MIN(size.w, MAX(room.w / 0.8, 1.4 * size.h));
    const double scale = MIN(0.8, MIN(room.w / size.w, room.h / size.h));
    const Rect box = rect_around(rect_center(room), (Size){size.w * scale, size.h * scale});
    paint_push_transform(painter, transform_scaling(scale, rect_origin(box)));
    draw_paint(object, &(DrawContext){.size = size, .theme = &theme_document}, painter);
    paint_pop(painter);
}

static void palette_cell(Ui *ui, const ObjectType *type, Rect cell) {
    const Command command = command_to_add(type);
    ui_command(ui, ui_key("palette-%s", type->type.name), cell, &command,
               (ButtonLook){.fill = ui->theme->field});
    BoxDraw sample = object_new_furnished(type);
    const DynPainter painter = ui_art_begin(ui);
    paint_preview(sample.ref, (Rect){cell.x + 10, cell.y + 10, cell.w - 20, cell.h - 38}, painter);
    paint_line(painter, type->title, (TextStyle){.size = 12, .align = ALIGN_CENTER},
               (Rect){cell.x, cell.y + cell.h - 26, cell.w, 22}, ui->theme->text);
    ui_art_end(ui, ui_key("palette-%s/preview", type->type.name), rect_grown(cell, -2));
    box_drop(&sample.any);
}

/* Every type that the toolbar has no tool for. */
static void palette_build(Ui *ui) {
    enum { COLUMNS = 3, GAP = 8 };
    static const Size CELL = {112, 84};
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    for (size_t i = 0; i < catalog_count(); i++)
        if (!bars_offer(catalog_at(i)))
            g_ptr_array_add(types, (void *)catalog_at(i));
    const guint rows = (types->len + COLUMNS - 1) / COLUMNS;
    const Size size = {COLUMNS * (CELL.w + GAP) + GAP, rows * (CELL.h + GAP) + GAP};
    const Rect opener = bars_button_box(ui, "widgets");
    const Point corner = {opener.x + opener.w + UI_PAD - size.w, BELOW_BARS};
    ui_panel(ui, ui_key("palette-panel"), rect_moved(rect_of_size(size), corner));
    for (guint i = 0; i < types->len; i++) {
        const guint row = i / COLUMNS, column = i % COLUMNS;
        palette_cell(ui, g_ptr_array_index(types, i),
                     (Rect){corner.x + GAP + column * (CELL.w + GAP),
                            corner.y + GAP + row * (CELL.h + GAP), CELL.w, CELL.h});
    }
}

static void paint_section(const Ui *ui, DynPainter painter, const char *section, Rect *row) {
    paint_line(painter, section, UI_TITLE, *row, ui->theme->accent_text);
    for (const Command *command = commands; command->name; command++)
        if (command->section && strcmp(command->section, section) == 0) {
            row->y += row->h;
            paint_command_row(ui, painter, command, *row, 1);
        }
    row->y += 1.5 * row->h;
}

static void shortcuts_build(Ui *ui) {
    static const char *const columns[][2] = {{"Tools", "Modes"}, {"Edit", NULL}, {"View", "Files"}};
    const Rect area = rect_around(rect_center(rect_of_size(ui->window)), (Size){760, 560});
    const Rect box = {floor(area.x), floor(area.y), area.w, area.h};
    ui_panel(ui, ui_key("shortcuts-panel"), box);
    const DynPainter painter = ui_art_begin(ui);
    paint_line(painter, "Keyboard shortcuts", (TextStyle){.size = 16, .weight = WEIGHT_BOLD},
               (Rect){box.x + 24, box.y + 16, 400, 28}, ui->theme->text);
    for (size_t c = 0; c < G_N_ELEMENTS(columns); c++) {
        Rect row = {box.x + 24 + 248 * (double)c, box.y + 54, 216, 24};
        for (size_t s = 0; s < 2 && columns[c][s]; s++)
            paint_section(ui, painter, columns[c][s], &row);
    }
    paint_line(painter,
               "The wheel pans · Ctrl+wheel zooms · Space or the middle button drags the canvas · "
               "Esc cancels",
               UI_TEXT, (Rect){box.x + 24, box.y + box.h - 44, box.w - 48, 24}, ui->theme->muted);
    ui_art_end(ui, ui_key("shortcuts-text"), box);
    if (ui_button(ui, ui_key("shortcuts-close"),
                  (Rect){box.x + box.w - 48, box.y + 12, UI_TOOL, UI_TOOL},
                  (ButtonLook){.icon = "M5.5 5.5 L14.5 14.5 M14.5 5.5 L5.5 14.5"}))
        editor_close_popover(ui->editor);
}

void popover_build(Ui *ui) {
    const Popover popover = ui->editor->popover;
    if (popover == POPOVER_NONE)
        return;
    ui_scrim(ui, popover == POPOVER_SHORTCUTS ? UI_DIMMED : COLOR_NONE);
    (popover == POPOVER_MENU      ? menu_build
     : popover == POPOVER_WIDGETS ? palette_build
                                  : shortcuts_build)(ui);
}
