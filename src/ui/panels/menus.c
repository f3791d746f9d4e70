/* Menus are lists of commands. */
#include "ui/panels/menus.h"

#include "catalog/catalog.h"
#include "editor/commands/keymap.h"
#include "ui/kit/beside.h"
#include "ui/kit/controls.h"
#include "ui/kit/focus.h"
#include "ui/kit/icons.h"
#include "ui/kit/panel.h"
#include "ui/panels/bars.h"

static const double WIDTH = 264, ROW = 28, LOWEST_ROW = 22, RULE = 9, ICON_WIDTH = 32;

void command_row(Ui *ui, Id key, Rect box, const Command *command, bool is_chosen) {
    const Command *listed = command_find(command->name);
    const char *icon = command_icon(command);
    const bool is_undone = command->title_when_on && command_is_on(command, ui->editor);
    const bool is_on = !is_undone && command_is_on(command, ui->editor);
    const double opacity = command_is_enabled(command, ui->editor) ? 1 : 0.4;
    const Color ink = color_faded(is_on ? ui->theme->accent_text : ui->theme->text, opacity);
    const Rect words = {box.x + ICON_WIDTH, box.y, box.w - ICON_WIDTH - 10, box.h};
    ui_command(ui, key, box, command, (ButtonLook){.is_chosen = is_chosen});
    const DynPainter painter = ui_art_begin(ui);
    if (icon || is_on)
        paint_icon(painter, icon ? icon : ICON_TICK,
                   (Point){box.x + ICON_WIDTH / 2, rect_center(box).y}, ink);
    paint_line(painter, is_undone ? command->title_when_on : command->title, UI_TEXT, words, ink);
    if (listed && listed->run == command->run)
        paint_line(painter, command_shortcut(listed).text,
                   (TextStyle){.size = 12, .align = ALIGN_RIGHT}, words,
                   color_faded(ui->theme->muted, opacity));
    ui_art_end(ui, ui_part(key, "words"), rect_inset(box, 2, 0));
}

/* Names are separated by spaces, and "|" is a rule, which is a command with no name. */
static void add_named(GArray *items, const char *names) {
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    for (char **name = each; *name; name++)
        g_array_append_vals(items, **name == '|' ? &(Command){0} : command_named(*name), 1);
}

static GArray *items_named(const char *names) {
    GArray *items = g_array_new(FALSE, FALSE, sizeof(Command));
    add_named(items, names);
    return items;
}

static double menu_height(const GArray *items, double row_height) {
    double height = 2 * UI_PAD;
    for (guint i = 0; i < items->len; i++)
        height += g_array_index(items, Command, i).name ? row_height : RULE;
    return height;
}

/* Rows close up in a low window, so that a long menu still fits under the bars. */
static double row_height_for(const Ui *ui, const GArray *items) {
    double height = ROW;
    while (height > LOWEST_ROW && BELOW_BARS + menu_height(items, height) + UI_PAD > ui->window.h)
        height--;
    return height;
}

/* With its top left corner at `at`, or as near as the window allows. */
static void menu_build(Ui *ui, const GArray *items, Point at) {
    const double row_height = row_height_for(ui, items), height = menu_height(items, row_height);
    const Rect box = ui_beside_overlay(
        ui, (Rect){floor(MIN(at.x, ui->window.w - WIDTH - UI_PAD)),
                   floor(MAX(MIN(at.y, ui->window.h - height - UI_PAD), 0)), WIDTH, height});
    ui_panel(ui, ui_key("menu-panel"), box);
    Rect row = rect_grown(box, -UI_PAD);
    for (guint i = 0; i < items->len; i++) {
        const Command *command = &g_array_index(items, Command, i);
        row.h = command->name ? row_height : RULE;
        if (command->name) {
            command_row(ui, ui_key("menu-%s", command->name), row, command, false);
        } else {
            ui_rule(ui, ui_key("menu-rule-%u", i), (Point){row.x + 6, row.y + 4}, row.w - 12);
        }
        row.y += row.h;
    }
}

static void main_menu_build(Ui *ui) {
    g_autoptr(GArray) items =
        items_named("new open open-recent save save-as export export-again copy-png | commands "
                    "find layers variables "
                    "overlay | background grid snap dark | shortcuts tour lessons quit");
    menu_build(ui, items, (Point){UI_MARGIN, BELOW_BARS});
}

static void context_menu_build(Ui *ui) {
    g_autoptr(GArray) items = items_named(
        ui->editor->selection->len == 0
            ? "paste select-all | fit-all background named-colors grid snap all-links layers | "
              "unlock-all show-all"
            : "cut copy paste duplicate delete | change-shape copy-style paste-style | to-front "
              "forward backward to-back | "
              "group wrap-zone wrap-stack make-component ungroup | flip-across flip-over | lock "
              "hide");
    /* Few selections have a use for these, so they show only when they can run. */
    static const char *const rare[] = {"reset-route", "go-to-master", "reset-overrides", "detach"};
    guint shown = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(rare); i++)
        if (command_is_enabled(command_named(rare[i]), ui->editor))
            g_array_insert_vals(items, shown++, command_named(rare[i]), 1);
    if (shown > 0)
        g_array_insert_vals(items, shown, &(Command){0}, 1);
    menu_build(ui, items, point_add(ui->editor->interface.popover_at, (Point){2, 2}));
}

static void tools_menu_build(Ui *ui) {
    g_autoptr(GArray) items = items_named("step redact highlighter laser |");
    for (size_t i = 0; i < catalog_count(); i++) {
        const Command command = command_to_add(catalog_at(i));
        if (!type_has_command(catalog_at(i)) && !is_in_widget_palette(catalog_at(i)))
            g_array_append_val(items, command);
    }
    add_named(items, "| group keep-tool key-pointer");
    const Rect opener = bars_button_box(ui, "more");
    menu_build(ui, items, (Point){opener.x + opener.w + UI_PAD - WIDTH, BELOW_BARS});
}

typedef struct {
    BoxPanel palette; /* empty unless one is open, so that it always starts afresh */
    Popover shown;
} Popovers;

static void popovers_drop(void *self) {
    Popovers *popovers = self;
    box_drop(&popovers->palette.any);
}

static void popovers_build(void *self, Ui *ui) {
    static void (*const builders[])(Ui *) = {
        [POPOVER_MENU] = main_menu_build,
        [POPOVER_CONTEXT] = context_menu_build,
        [POPOVER_TOOLS] = tools_menu_build,
        [POPOVER_SHORTCUTS] = shortcut_sheet_build,
    };
    Popovers *popovers = self;
    const Popover popover = ui->editor->interface.popover;
    if (popover != popovers->shown) {
        box_drop(&popovers->palette.any);
        if (popover == POPOVER_COMMANDS)
            popovers->palette = command_palette_new();
        else if (popover == POPOVER_WIDGETS || popover == POPOVER_SHAPES)
            popovers->palette = widget_palette_new();
    }
    popovers->shown = popover;
    if (popover == POPOVER_NONE)
        return;
    if (popovers->palette.vtable)
        popovers->palette.vtable->build(popovers->palette.data, ui);
    else if (popover < G_N_ELEMENTS(builders) && builders[popover])
        builders[popover](ui);
}

static bool popovers_handle(void *self, Ui *ui, const InputEvent *event) {
    const Popovers *popovers = self;
    Editor *editor = ui->editor;
    const Popover open = editor->interface.popover;
    const Command *command =
        event->kind == INPUT_KEY ? command_for_key(event->key, event->modifiers) : NULL;
    if (popovers->palette.vtable &&
        popovers->palette.vtable->handle(popovers->palette.data, ui, event))
        return true;
    if (is_arrow_key(event)) {
        host_step_focus(ui->host, event->key == KEY_LEFT || event->key == KEY_UP);
    } else if (command) {
        editor_close_popover(editor);
        if (event->key != KEY_ESCAPE)
            command_run(command, editor);
        if (editor->interface.popover == open) /* its own key closes it */
            editor_close_popover(editor);
    }
    return true;
}

static const PanelVTable popovers_vtable = {
    .any = VTABLE_HEAD_OF(Popovers, popovers_drop),
    .build = popovers_build,
    .handle = popovers_handle,
};

BoxPanel popovers_new(void) {
    return (BoxPanel){.any = box_new(&popovers_vtable.any)};
}
