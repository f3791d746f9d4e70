/* Widgets, shapes, icons and the libraries' items, a section at a time and with live previews. A
 * click picks one to place; a few letters and Enter add one, from any section. For Change
 * shape, what is picked replaces the selection instead. */
#include "editor/commands/keymap.h"
#include "editor/edits/background.h"
#include "editor/edits/reshape.h"
#include "editor/files/libraries.h"
#include "editor/tools/create.h"
#include "formats/excalidraw/library_shelf.h"
#include "ui/kit/beside.h"
#include "ui/kit/panel.h"
#include "ui/panels/bars.h"
#include "ui/panels/menus.h"
#include "ui/panels/wares.h"

#include <string.h>

enum {
    LEAST_COLUMNS = 3,
    MOST_COLUMNS = 4,
    GAP = 8,
    FIELD_HEIGHT = 34,
    TAB_HEIGHT = 26,
    PROBLEM_HEIGHT = 20,
    MOST_PROBLEMS = 4
};
static const Size CELL = {116, 84};

/* The key that opens the palette sends its letter too, which is no part of the search. */
enum { OPENING_KEY_MS = 60 };

typedef struct {
    const Editor *editor;
    bool reshaping; /* it is Change shape's */
    GPtrArray *sections;
    char *query;
    const char *section; /* shown while there is no query */
    GArray *found;       /* of Tool; NULL until it is first built */
    int chosen, first_row, columns;
    Point drop_at; /* in the document */
    int64_t opened_at;
    bool has_been_shown;
} WidgetPalette;

static void palette_drop(void *self) {
    WidgetPalette *palette = self;
    g_free(palette->query);
    g_clear_pointer(&palette->found, g_array_unref);
    g_clear_pointer(&palette->sections, g_ptr_array_unref);
}

static void set_query(WidgetPalette *palette, const char *query) {
    g_free(palette->query);
    palette->query = g_strdup(query);
    g_clear_pointer(&palette->found, g_array_unref);
    palette->found = palette->reshaping ? shapes_on_offer(palette->editor, palette->section, query)
                     : *query           ? wares_matching(palette->editor, query)
                                        : wares_in_section(palette->editor, palette->section);
    palette->chosen = palette->first_row = 0;
}

/* Shows the widgets, or the library that has just been installed if there is one. */
static void show_first(WidgetPalette *palette) {
    const LibraryItem *newcomer = shelf_take_newcomer();
    g_clear_pointer(&palette->sections, g_ptr_array_unref);
    palette->sections =
        palette->reshaping ? shape_sections(palette->editor) : ware_sections(palette->editor);
    palette->section = newcomer ? ware_section(&(Tool){.item = (LibraryItem *)newcomer})
                       : palette->reshaping && palette->sections->len > 0
                           ? palette->sections->pdata[0]
                           : WIDGETS_SECTION;
    set_query(palette, "");
    for (guint i = 0; newcomer && i < palette->found->len; i++)
        if (g_array_index(palette->found, Tool, i).item == newcomer)
            palette->chosen = (int)i;
    palette->first_row = palette->chosen / palette->columns;
}

/* Returns whether another section was picked. */
static bool build_tabs(WidgetPalette *palette, Ui *ui, Rect row) {
    const GPtrArray *sections = palette->sections;
    const TextStyle style = {.size = 12, .align = ALIGN_CENTER};
    bool is_picked = false;
    double spare = row.w;
    for (guint i = 0; i < sections->len; i++)
        spare -= text_size(sections->pdata[i], &style).w;
    for (guint i = 0; i < sections->len; i++) {
        const char *section = sections->pdata[i];
        const Id key = ui_key("palette-section-%s", section);
        const Rect tab = {row.x, row.y, floor(text_size(section, &style).w + spare / sections->len),
                          row.h};
        row.x += tab.w;
        const bool is_shown = !*palette->query && strcmp(section, palette->section) == 0;
        if (ui_button(ui, key, tab, (ButtonLook){.is_chosen = is_shown})) {
            palette->section = section;
            is_picked = true;
        }
        ui_caption(ui, ui_part(key, "title"), tab, section, style,
                   is_shown ? ui->theme->accent_text : ui->theme->muted);
    }
    return is_picked;
}

static bool is_reshaping(const Editor *editor) {
    return editor->interface.popover == POPOVER_SHAPES;
}

static void palette_cell(Ui *ui, Tool ware, int place, Rect cell, bool is_chosen) {
    const Command command = is_reshaping(ui->editor) ? command_to_reshape(&ware)
                            : ware.item              ? command_to_pick_item(ware.item)
                                        : command_to_add_preset(ware.type, ware.preset);
    const Id key =
        ware.item ? ui_key("palette-item-%d", place) : ui_key("palette-%s", command.name);
    const Rect room = {cell.x + 10, cell.y + 8, cell.w - 20, cell.h - 34};
    ui_command(ui, key, cell, &command,
               (ButtonLook){.fill = canvas_color(ui->editor, is_chosen ? theme_light.accent_soft
                                                                       : theme_light.field)});
    const DynPainter painter = ui_art_begin(ui);
    if (is_chosen)
        paint_stroke(painter, path_crisp_box(rect_grown(cell, -1), 6),
                     (Stroke){.color = ui->theme->accent, .width = 2});
    g_auto(ThemedPainter) themed = themed_painter(painter, canvas_is_dark(ui->editor));
    ware_paint(&ware, room, themed.ref);
    paint_line(themed.ref, tool_title(&ware), (TextStyle){.size = 12, .align = ALIGN_CENTER},
               (Rect){cell.x + 4, cell.y + cell.h - 26, cell.w - 8, 22}, theme_light.text);
    ui_art_end(ui, ui_part(key, "preview"), rect_grown(cell, -2));
}

static void build_grid(const WidgetPalette *palette, Ui *ui, Rect grid, int rows) {
    const GArray *found = palette->found;
    const int count = (int)found->len, first = palette->first_row * palette->columns;
    const int all_rows = (count + palette->columns - 1) / palette->columns;
    const DynPainter painter = ui_art_begin(ui);
    paint_scroll_thumb(painter, rect_inset(grid, -7, 0), palette->first_row, rows, all_rows,
                       ui->theme->muted);
    if (count == 0)
        paint_line(painter, wares_problem() ? wares_problem() : "There is nothing of that name",
                   (TextStyle){.size = 13, .align = ALIGN_CENTER}, grid, ui->theme->muted);
    ui_art_end(ui, ui_key("palette-grid"), grid);
    for (int i = first; i < MIN(count, first + rows * palette->columns); i++) {
        const int row = (i - first) / palette->columns, column = i % palette->columns;
        palette_cell(
            ui, g_array_index(found, Tool, i), i,
            (Rect){grid.x + column * (CELL.w + GAP), grid.y + row * (CELL.h + GAP), CELL.w, CELL.h},
            i == palette->chosen);
    }
}

static void note_opening(WidgetPalette *palette, const Editor *editor) {
    palette->drop_at = spot_for_widget(editor);
    palette->opened_at = editor->input.now;
    palette->has_been_shown = true;
}

static void search(WidgetPalette *palette, const char *typed, const Editor *editor) {
    if (editor->input.now - palette->opened_at < OPENING_KEY_MS &&
        command_for_key(g_unichar_tolower(g_utf8_get_char(typed)), editor->input.modifiers) ==
            command_named(palette->reshaping ? "change-shape" : "widgets"))
        return;
    set_query(palette, typed);
}

/* Under the grid, in a panel of their own. The last row has all the rest. */
static void build_problems(Ui *ui, GStrv lines, Rect box) {
    ui_panel(ui, ui_key("palette-problems"), box);
    for (int i = 0; lines[i]; i++)
        ui_caption(ui, ui_key("palette-problem-%d", i),
                   (Rect){box.x + GAP, box.y + GAP / 2.0 + i * PROBLEM_HEIGHT, box.w - 2 * GAP,
                          PROBLEM_HEIGHT},
                   g_strdelimit(lines[i], "\n", ' '), (TextStyle){.size = 12}, ui->theme->text);
}

static Command command_to_add_ware(Tool ware, Point at) {
    return ware.item ? command_to_add_item_at(ware.item, at) : command_to_add_at(&ware, at);
}

static void palette_build(void *self, Ui *ui) {
    WidgetPalette *palette = self;
    palette->columns =
        (int)clamp((ui_free_width(ui) - GAP) / (CELL.w + GAP), LEAST_COLUMNS, MOST_COLUMNS);
    palette->editor = ui->editor;
    palette->reshaping = is_reshaping(ui->editor);
    if (!palette->found || shelf_has_newcomer())
        show_first(palette);
    g_auto(GStrv) problems = g_strsplit(shelf_problems(), "\n", MOST_PROBLEMS);
    const double foot = *problems ? g_strv_length(problems) * PROBLEM_HEIGHT + GAP : 0;
    const int count = (int)palette->found->len,
              all_rows = MAX((count + palette->columns - 1) / palette->columns, 1);
    const double head = FIELD_HEIGHT + TAB_HEIGHT + 3 * GAP,
                 width = palette->columns * (CELL.w + GAP) + GAP;
    const int rows =
        (int)clamp((ui->window.h - 2 * BELOW_BARS - head - foot) / (CELL.h + GAP), 1, all_rows);
    palette->chosen = CLAMP(palette->chosen, 0, MAX(count - 1, 0));
    const int chosen_row = palette->chosen / palette->columns;
    palette->first_row =
        CLAMP(palette->first_row, MAX(chosen_row - rows + 1, 0), MIN(chosen_row, all_rows - rows));
    const Rect opener = bars_button_box(ui, "widgets");
    const Rect box = ui_beside_overlay(ui, (Rect){MAX(opener.x + opener.w + UI_PAD - width, UI_PAD),
                                                  BELOW_BARS, width, head + rows * (CELL.h + GAP)});
    const Rect field = {box.x + GAP, box.y + GAP, box.w - 2 * GAP, FIELD_HEIGHT};
    const Id key = ui_key("palette-search");
    ui_panel(ui, ui_key("palette-panel"), box);
    const char *typed = ui_hinted_field(
        ui, key, field, palette->query,
        palette->reshaping ? "Change the shape to…" : "Type a name and press Enter, or click one",
        FIELD_LIVE);
    const bool is_turned =
        build_tabs(palette, ui, (Rect){field.x, field.y + field.h + GAP, field.w, TAB_HEIGHT});
    build_grid(palette, ui, (Rect){field.x, box.y + head, field.w, box.h - head - GAP}, rows);
    if (*problems)
        build_problems(ui, problems, (Rect){box.x, box.y + box.h + UI_PAD, box.w, foot});
    if (!palette->has_been_shown) {
        note_opening(palette, ui->editor);
        ui->focus_wanted = key;
    }
    if (ui->report.submitted == key && count > 0) {
        const Tool ware = g_array_index(palette->found, Tool, palette->chosen);
        ui->command = palette->reshaping ? command_to_reshape(&ware)
                                         : command_to_add_ware(ware, palette->drop_at);
    }
    if (typed)
        search(palette, typed, ui->editor);
    if (is_turned) {
        set_query(palette, "");
        ui->focus_wanted = key;
    }
}

/* Left and Right are the search field's, so Up and Down visit every cell. */
static bool palette_handle(void *self, Ui *ui, const InputEvent *event) {
    WidgetPalette *palette = self;
    const bool is_searching = host_interaction(ui->host)->edited;
    const int rows = event->kind == INPUT_WHEEL
                         ? (int)lround(event->wheel.y)
                         : input_is_key(event, KEY_PAGE_DOWN) - input_is_key(event, KEY_PAGE_UP);
    const int cells =
        is_searching ? input_is_key(event, KEY_DOWN) - input_is_key(event, KEY_UP) : 0;
    palette->first_row += rows;
    palette->chosen += rows * palette->columns + cells;
    return rows != 0 || cells != 0;
}

static const PanelVTable palette_vtable = {
    .any = VTABLE_HEAD_OF(WidgetPalette, palette_drop),
    .build = palette_build,
    .handle = palette_handle,
};

BoxPanel widget_palette_new(void) {
    return (BoxPanel){.any = box_from(&palette_vtable.any, &(WidgetPalette){0})};
}
