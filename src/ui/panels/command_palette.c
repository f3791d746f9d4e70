/* Finds any command, or any type to add, by a few letters of its title. */
#include "catalog/catalog.h"
#include "ui/kit/beside.h"
#include "ui/panels/menus.h"
#include "ui/panels/wares.h"

#include <string.h>

enum { ROWS = 10, MOST_PRESETS = 5 };
static const double LEAST_WIDTH = 350, WIDTH = 480, FIELD_HEIGHT = 36, INSET = 8;

typedef struct {
    char *query;
    int chosen, first_row;
    bool has_been_shown;
} Palette;

static void palette_drop(void *self) {
    Palette *palette = self;
    g_free(palette->query);
}

/* Titles that start with the query go first, and what cannot be done now goes last. */
enum { LEADING, MATCHING, DISABLED, RANKS };

static void offer(GArray *found, guint ends[RANKS], const Command *command, const Palette *palette,
                  const Editor *editor) {
    g_autofree char *words = g_strjoin(" ", command->title, command->name, command->section, NULL);
    if (!command->section || !g_str_match_string(palette->query, words, TRUE))
        return;
    const bool leads =
        g_ascii_strncasecmp(command->title, palette->query, strlen(palette->query)) == 0;
    int rank = !command_is_enabled(command, editor) ? DISABLED : leads ? LEADING : MATCHING;
    g_array_insert_vals(found, ends[rank], command, 1);
    for (; rank < RANKS; rank++)
        ends[rank]++;
}

/* There are thousands, so only the best few are listed, and after every command. */
static void offer_presets(GArray *found, const Editor *editor, const char *query) {
    g_autoptr(GArray) wares = wares_matching(editor, query);
    for (guint i = 0, count = 0; i < wares->len && count < MOST_PRESETS; i++) {
        const Tool *ware = &g_array_index(wares, Tool, i);
        if (!ware->preset)
            continue;
        const Command command = command_to_add_preset(ware->type, ware->preset);
        g_array_append_val(found, command);
        count++;
    }
}

static GArray *matches(const Palette *palette, const Editor *editor) {
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Command));
    guint ends[RANKS] = {0};
    for (const Command *command = commands; command->name; command++)
        offer(found, ends, command, palette, editor);
    for (size_t i = 0; i < catalog_count(); i++) {
        const Command command = command_to_add(catalog_at(i));
        if (!type_has_command(catalog_at(i)) && !command_find(command.name))
            offer(found, ends, &command, palette, editor);
    }
    if (strlen(palette->query) > 1)
        offer_presets(found, editor, palette->query);
    return found;
}

static void palette_build(void *self, Ui *ui) {
    Palette *palette = self;
    g_autoptr(GArray) found = matches(palette, ui->editor);
    const int count = (int)found->len, rows = MIN(count, ROWS);
    palette->chosen = CLAMP(palette->chosen, 0, MAX(count - 1, 0));
    palette->first_row = CLAMP(palette->first_row, MAX(palette->chosen - rows + 1, 0),
                               MIN(palette->chosen, count - rows));
    const double width = ui_fitting_width(ui, LEAST_WIDTH, WIDTH);
    const Rect box = {floor((ui_free_width(ui) - width) / 2), BELOW_BARS + 24, width,
                      FIELD_HEIGHT + 3 * INSET + MAX(rows, 1) * UI_ROW};
    const Rect list = {box.x + INSET, box.y + FIELD_HEIGHT + 2 * INSET, box.w - 2 * INSET,
                       MAX(rows, 1) * UI_ROW};
    const Rect field = {list.x, box.y + INSET, list.w, FIELD_HEIGHT};
    const Id key = ui_key("palette-query");
    ui_panel(ui, ui_key("palette-panel"), box);
    const char *typed =
        ui_hinted_field(ui, key, field, palette->query, "Type a command or a shape", FIELD_LIVE);
    const DynPainter painter = ui_art_begin(ui);
    paint_scroll_thumb(painter, rect_inset(list, -7, 0), palette->first_row, rows, count,
                       ui->theme->muted);
    if (count == 0)
        paint_line(painter, "There is no command of that name", UI_TEXT, rect_inset(list, 12, 0),
                   ui->theme->muted);
    ui_art_end(ui, ui_key("palette-list"), list);
    for (int row = 0; row < rows; row++)
        command_row(ui, ui_key("palette-row-%d", row),
                    (Rect){list.x, list.y + row * UI_ROW, list.w, UI_ROW},
                    &g_array_index(found, Command, palette->first_row + row),
                    palette->first_row + row == palette->chosen);
    if (ui->report.submitted == key && count > 0)
        ui->command = g_array_index(found, Command, palette->chosen);
    if (typed) {
        g_free(palette->query);
        *palette = (Palette){g_strdup(typed), 0, 0, true};
    }
    ui_focus_once(ui, key, &palette->has_been_shown);
}

static bool palette_handle(void *self, Ui *ui, const InputEvent *event) {
    Palette *palette = self;
    (void)ui;
    const int step = event->kind == INPUT_WHEEL
                         ? (int)lround(event->wheel.y)
                         : input_is_key(event, KEY_DOWN) - input_is_key(event, KEY_UP);
    palette->chosen += step;
    palette->first_row += event->kind == INPUT_WHEEL ? step : 0;
    return step != 0;
}

static const PanelVTable palette_vtable = {
    .any = VTABLE_HEAD_OF(Palette, palette_drop),
    .build = palette_build,
    .handle = palette_handle,
};

BoxPanel command_palette_new(void) {
    return (BoxPanel){.any = box_from(&palette_vtable.any, &(Palette){.query = g_strdup("")})};
}
