/* The widgets, with live previews. A click picks one to place; a few letters and Enter add one. */
#include "catalog/catalog.h"
#include "catalog/plugins.h"
#include "editor/keymap.h"
#include "editor/tool_create.h"
#include "ui/menus.h"
#include "ui/panels.h"

#include <string.h>

enum { COLUMNS = 4, GAP = 8, FIELD_HEIGHT = 34 };
static const Size CELL = {116, 84};

/* The key that opens the palette sends its letter too, which is no part of the search. */
enum { OPENING_KEY_MS = 60 };

typedef struct {
    char *query;
    int chosen, first_row;
    Point drop_at; /* in the document */
    int64_t opened_at;
    bool has_been_shown;
} WidgetPalette;

static void palette_drop(void *self) {
    WidgetPalette *palette = self;
    g_free(palette->query);
}

static bool has_own_cell(const ObjectType *type) {
    return type_vtable(&type->type, &widget_trait) || type_is_from_plugin(type);
}

bool is_in_widget_palette(const ObjectType *type) {
    return has_own_cell(type) || type->presets;
}

/* Titles that start with the query go first. */
static void offer(GPtrArray *found, int *leading, const ObjectType *type, const char *query) {
    g_autofree char *words = g_strjoin(" ", type->title, type->type.name, NULL);
    if (g_ascii_strncasecmp(type->title, query, strlen(query)) == 0)
        g_ptr_array_insert(found, (*leading)++, (void *)type);
    else if (g_str_match_string(query, words, TRUE))
        g_ptr_array_add(found, (void *)type);
}

static GPtrArray *matches(const char *query) {
    GPtrArray *found = g_ptr_array_new();
    int leading = 0;
    for (size_t i = 0; i < catalog_count(); i++) {
        const ObjectType *type = catalog_at(i);
        if (has_own_cell(type))
            offer(found, &leading, type, query);
        for (const Preset *preset = type->presets; preset && preset->name; preset++)
            offer(found, &leading, catalog_preset(type, preset), query);
    }
    return found;
}

/* The real thing, drawn small through a borrowed fat pointer. */
static void paint_preview(const ObjectType *type, Rect room, DynPainter painter) {
    BoxDraw sample = object_new_furnished(type);
    Size size = draw_measure(sample.ref, &(DrawContext){type->size, .theme = &theme_document});
    size.w = MIN(size.w, MAX(room.w / 0.65, 1.6 * size.h));
    const double scale = MIN(0.8, MIN(room.w / size.w, room.h / size.h));
    const Rect box = rect_around(rect_center(room), (Size){size.w * scale, size.h * scale});
    paint_push_transform(painter, transform_scaling(scale, rect_origin(box)));
    draw_paint(sample.ref, &(DrawContext){.size = size, .theme = &theme_document}, painter);
    paint_pop(painter);
    box_drop(&sample.any);
}

static void palette_cell(Ui *ui, const ObjectType *type, Rect cell, bool is_chosen) {
    const Command command = command_to_add(type);
    ui_command(ui, ui_key("palette-%s", type->type.name), cell, &command,
               (ButtonLook){.fill = theme_light.field});
    const DynPainter painter = ui_art_begin(ui);
    if (is_chosen)
        paint_stroke(painter, path_crisp_box(rect_grown(cell, -1), 6),
                     (Stroke){.color = ui->theme->accent, .width = 2});
    paint_preview(type, (Rect){cell.x + 10, cell.y + 8, cell.w - 20, cell.h - 34}, painter);
    paint_line(painter, type->title, (TextStyle){.size = 12, .align = ALIGN_CENTER},
               (Rect){cell.x, cell.y + cell.h - 26, cell.w, 22}, theme_light.text);
    ui_art_end(ui, ui_key("palette-%s/preview", type->type.name), rect_grown(cell, -2));
}

static void build_grid(const WidgetPalette *palette, Ui *ui, const GPtrArray *found, Rect grid,
                       int rows) {
    const int count = (int)found->len, first = palette->first_row * COLUMNS;
    const int all_rows = (count + COLUMNS - 1) / COLUMNS;
    const DynPainter painter = ui_art_begin(ui);
    paint_scroll_thumb(painter, rect_inset(grid, -7, 0), palette->first_row, rows, all_rows,
                       ui->theme->muted);
    if (count == 0)
        paint_line(painter, "There is no widget of that name",
                   (TextStyle){.size = 13, .align = ALIGN_CENTER}, grid, ui->theme->muted);
    ui_art_end(ui, ui_key("palette-grid"), grid);
    for (int i = first; i < MIN(count, first + rows * COLUMNS); i++) {
        const int row = (i - first) / COLUMNS, column = i % COLUMNS;
        palette_cell(
            ui, g_ptr_array_index(found, i),
            (Rect){grid.x + column * (CELL.w + GAP), grid.y + row * (CELL.h + GAP), CELL.w, CELL.h},
            i == palette->chosen);
    }
}

static void note_opening(WidgetPalette *palette, const Editor *editor) {
    palette->drop_at = editor->pointer_is_inside
                           ? pointer_in_document(editor)
                           : view_to_document(&editor->view, rect_center(editor->uncovered));
    palette->opened_at = editor->now;
    palette->has_been_shown = true;
}

static void search(WidgetPalette *palette, const char *typed, const Editor *editor) {
    if (editor->now - palette->opened_at < OPENING_KEY_MS &&
        command_for_key(g_unichar_tolower(g_utf8_get_char(typed)), editor->modifiers) ==
            command_named("widgets"))
        return;
    g_free(palette->query);
    palette->query = g_strdup(typed);
    palette->chosen = palette->first_row = 0;
}

static void palette_build(void *self, Ui *ui) {
    WidgetPalette *palette = self;
    g_autoptr(GPtrArray) found = matches(palette->query);
    const int count = (int)found->len, all_rows = MAX((count + COLUMNS - 1) / COLUMNS, 1);
    const double head = FIELD_HEIGHT + 2 * GAP, width = COLUMNS * (CELL.w + GAP) + GAP;
    const int rows =
        (int)clamp((ui->window.h - BELOW_BARS - UI_MARGIN - head) / (CELL.h + GAP), 1, all_rows);
    palette->chosen = CLAMP(palette->chosen, 0, MAX(count - 1, 0));
    const int chosen_row = palette->chosen / COLUMNS;
    palette->first_row =
        CLAMP(palette->first_row, MAX(chosen_row - rows + 1, 0), MIN(chosen_row, all_rows - rows));
    const Rect opener = bars_button_box(ui, "widgets");
    const Rect box = {MAX(opener.x + opener.w + UI_PAD - width, UI_PAD), BELOW_BARS, width,
                      head + rows * (CELL.h + GAP)};
    const Rect field = {box.x + GAP, box.y + GAP, box.w - 2 * GAP, FIELD_HEIGHT};
    const Id key = ui_key("palette-search");
    ui_panel(ui, ui_key("palette-panel"), box);
    const char *typed = ui_hinted_field(ui, key, field, palette->query,
                                        "Type a name and press Enter, or click one", FIELD_LIVE);
    build_grid(palette, ui, found, (Rect){field.x, box.y + head, field.w, box.h - head - GAP},
               rows);
    if (!palette->has_been_shown) {
        note_opening(palette, ui->editor);
        ui->focus_wanted = key;
    }
    if (ui->report.submitted == key && count > 0)
        ui->command =
            command_to_add_at(g_ptr_array_index(found, palette->chosen), palette->drop_at);
    if (typed)
        search(palette, typed, ui->editor);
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
    palette->chosen += rows * COLUMNS + cells;
    return rows != 0 || cells != 0;
}

static const PanelVTable palette_vtable = {
    .any = VTABLE_HEAD_OF(WidgetPalette, palette_drop),
    .build = palette_build,
    .handle = palette_handle,
};

BoxPanel widget_palette_new(void) {
    return (BoxPanel){.any =
                          box_from(&palette_vtable.any, &(WidgetPalette){.query = g_strdup("")})};
}
