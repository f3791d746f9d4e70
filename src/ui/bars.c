#include "catalog/catalog.h"
#include "editor/document.h"
#include "ui/panels.h"

static const double DIVIDER = 9, TAB_WIDTH = 58, SWITCH_WIDTH = 2 * TAB_WIDTH + 4,
                    OVERLAY_WIDTH = 44;
static const double MODES_WIDTH = SWITCH_WIDTH + OVERLAY_WIDTH + 3 * UI_PAD + 2,
                    MAX_NAME_WIDTH = 240;

typedef struct {
    const char *command; /* NULL: a divider */
    const char *icon;    /* NULL: that of the type it creates */
} ToolButton;

static const ToolButton tool_buttons[] = {
    {"select", "M5 3 L16 9.5 L10.8 11 L8.3 16.5 Z"},
    {"hand", "M10 2.5 V17.5 M2.5 10 H17.5 M7.8 4.6 L10 2.5 L12.2 4.6 M7.8 15.4 L10 17.5 L12.2 15.4 "
             "M4.6 7.8 L2.5 10 L4.6 12.2 M15.4 7.8 L17.5 10 L15.4 12.2"},
    {0},
    {.command = "rect"},
    {.command = "diamond"},
    {.command = "ellipse"},
    {.command = "arrow"},
    {.command = "line"},
    {.command = "pen"},
    {.command = "text"},
    {.command = "image"},
    {0},
    {.command = "frame"},
    {.command = "group"},
    {"widgets", "B2 5.5 16 9 4.5 O13.5 10 1.8"},
};

bool bars_offer(const ObjectType *type) {
    for (size_t i = 0; i < G_N_ELEMENTS(tool_buttons); i++)
        if (tool_buttons[i].command && command_named(tool_buttons[i].command)->tool.type == type)
            return true;
    return type->containment == CONTAINS_MEMBERS;
}

Rect bars_button_box(const Ui *ui, const char *command) {
    const size_t index = scene_find(ui->scene, ui_key("%s", command));
    return index == SCENE_NONE ? (Rect){0} : scene_node(ui->scene, index)->box;
}

/* Takes the next `width` of a bar, and moves on. */
static Rect next_slot(Rect *rest, double width) {
    const Rect slot = {rest->x, rest->y, width, rest->h};
    rest->x += width;
    return slot;
}

static Rect open_bar(Ui *ui, const char *name, Rect box) {
    ui_panel(ui, ui_key("%s-bar", name), box);
    return rect_grown(box, -UI_PAD);
}

static void divider(Ui *ui, Id key, Rect slot) {
    const Rect line = rect_around(rect_center(slot), (Size){1, 20});
    paint_fill(ui_art_begin(ui), path_crisp_box(line, 0), ui->theme->line);
    ui_art_end(ui, key, line);
}

static void command_button(Ui *ui, const char *name, Rect box, ButtonLook look) {
    const Command *command = command_named(name);
    look.tooltip = look.tooltip ? look.tooltip : command->title;
    ui_command(ui, ui_key("%s", name), box, command, look);
}

static bool tool_is_chosen(const Editor *editor, const Command *command) {
    const Tool tool = editor->tool;
    if (command->variant == POPOVER_WIDGETS)
        return editor->popover == POPOVER_WIDGETS ||
               (tool.kind == TOOL_CREATE && !bars_offer(tool.type));
    return command->run_with && editor->popover != POPOVER_WIDGETS &&
           command->tool.kind == tool.kind && command->tool.type == tool.type;
}

static void tool_button(Ui *ui, const ToolButton *tool, Rect box) {
    const Command *command = command_named(tool->command);
    const ObjectType *type = command->tool.type ? command->tool.type : catalog_find(tool->command);
    const bool is_chosen = tool_is_chosen(ui->editor, command);
    command_button(
        ui, tool->command, box,
        (ButtonLook){.icon = tool->icon ? tool->icon : type->icon, .is_chosen = is_chosen});
    if (!command->keys[0].modifiers)
        ui_caption(ui, ui_key("%s/key", tool->command),
                   (Rect){box.x + box.w - 12, box.y + box.h - 12, 11, 11},
                   command_shortcut(command).text,
                   (TextStyle){.size = 8, .weight = WEIGHT_MEDIUM, .align = ALIGN_CENTER},
                   is_chosen ? ui->theme->accent_text : ui->theme->muted);
}

static double button_width(const ToolButton *tool) {
    return tool->command ? UI_TOOL : DIVIDER;
}

/* Centred, if the bars beside it leave the room. */
static Rect toolbar_box(const Ui *ui) {
    double width = 2 * UI_PAD;
    for (size_t i = 0; i < G_N_ELEMENTS(tool_buttons); i++)
        width += button_width(&tool_buttons[i]);
    const double rightmost = ui->window.w - 2 * UI_MARGIN - MODES_WIDTH - width;
    return (Rect){floor(MIN((ui->window.w - width) / 2, rightmost)), UI_MARGIN, width, UI_BAR};
}

static void toolbar_build(Ui *ui) {
    Rect rest = open_bar(ui, "tool", toolbar_box(ui));
    for (size_t i = 0; i < G_N_ELEMENTS(tool_buttons); i++) {
        const Rect slot = next_slot(&rest, button_width(&tool_buttons[i]));
        if (tool_buttons[i].command)
            tool_button(ui, &tool_buttons[i], slot);
        else
            divider(ui, ui_key("tool-divider-%zu", i), slot);
    }
}

static void file_bar_build(Ui *ui) {
    g_autofree char *name = document_name(ui->editor);
    const bool is_unsaved = document_is_unsaved(ui->editor);
    const double trim = UI_BAR + 10 + (is_unsaved ? 12 : 0);
    const double room = MIN(toolbar_box(ui).x - 2 * UI_MARGIN - trim, MAX_NAME_WIDTH);
    const double name_width = MIN(ceil(text_size(name, &UI_TEXT).w) + 1, room);
    const bool shows_name = room >= 48;
    Rect rest = open_bar(
        ui, "file", (Rect){UI_MARGIN, UI_MARGIN, shows_name ? name_width + trim : UI_BAR, UI_BAR});
    command_button(ui, "menu", next_slot(&rest, UI_TOOL),
                   (ButtonLook){.icon = "M4 5.5 H16 M4 10 H16 M4 14.5 H16",
                                .is_chosen = ui->editor->popover == POPOVER_MENU});
    if (!shows_name)
        return;
    const Rect box = {rest.x + UI_PAD, rest.y, name_width, rest.h};
    const DynPainter painter = ui_art_begin(ui);
    paint_line(painter, name, UI_TEXT, box, ui->theme->text);
    if (is_unsaved)
        paint_fill(
            painter,
            path_ellipse(rect_around((Point){box.x + box.w + 8, rect_center(box).y}, (Size){6, 6})),
            ui->theme->accent);
    ui_art_end(ui, ui_key("file-name"), box);
}

static void mode_tab(Ui *ui, const char *label, bool is_play, Rect box) {
    const bool is_current = is_play == (ui->editor->play != NULL);
    const ButtonLook look = {label,
                             !is_current ? NULL
                             : is_play   ? "primary"
                                         : "secondary",
                             .tooltip = is_current ? NULL
                                        : is_play  ? "Operate the widgets"
                                                   : "Edit the drawing"};
    if (is_current)
        ui_button(ui, ui_key("mode-%s", label), box, look);
    else
        ui_command(ui, ui_key("mode-%s", label), box, command_named("play"), look);
}

static void modes_build(Ui *ui) {
    Rect rest = open_bar(
        ui, "mode", (Rect){ui->window.w - UI_MARGIN - MODES_WIDTH, UI_MARGIN, MODES_WIDTH, UI_BAR});
    const Rect well = rect_moved(rect_inset(next_slot(&rest, SWITCH_WIDTH), 0, 2), (Point){2, 0});
    paint_fill(ui_art_begin(ui), path_crisp_box(well, 8), ui->theme->field);
    ui_art_end(ui, ui_key("mode-well"), well);
    Rect tabs = rect_grown(well, -2);
    mode_tab(ui, "Edit", false, next_slot(&tabs, TAB_WIDTH));
    mode_tab(ui, "Play", true, next_slot(&tabs, TAB_WIDTH));

    const Rect box = {rest.x + UI_PAD + 2, rest.y, OVERLAY_WIDTH, rest.h};
    command_button(ui, "overlay", box, (ButtonLook){.is_chosen = ui->editor->overlay});
    ui_caption(ui, ui_key("overlay/label"), rect_grown(box, -2), "dyn",
               (TextStyle){.font = FONT_MONO, .size = 13, .align = ALIGN_CENTER},
               ui->editor->overlay ? ui->theme->accent_text : ui->theme->text);
}

static void view_bar_build(Ui *ui) {
    static const double ZOOM_WIDTH = 56, STEP_WIDTH = 32;
    const bool has_history = !ui->editor->play;
    const double width =
        2 * UI_PAD + 2 * STEP_WIDTH + ZOOM_WIDTH + (has_history ? DIVIDER + 2 * UI_TOOL : 0);
    Rect rest =
        open_bar(ui, "view", (Rect){UI_MARGIN, ui->window.h - UI_MARGIN - UI_BAR, width, UI_BAR});
    g_autofree char *percent = g_strdup_printf("%.0f%%", 100 * ui->editor->view.zoom);
    command_button(ui, "zoom-out", next_slot(&rest, STEP_WIDTH), (ButtonLook){.icon = "M5 10 H15"});
    command_button(ui, "zoom-reset", next_slot(&rest, ZOOM_WIDTH), (ButtonLook){.label = percent});
    command_button(ui, "zoom-in", next_slot(&rest, STEP_WIDTH),
                   (ButtonLook){.icon = "M5 10 H15 M10 5 V15"});
    if (!has_history)
        return;
    divider(ui, ui_key("view-divider"), next_slot(&rest, DIVIDER));
    command_button(
        ui, "undo", next_slot(&rest, UI_TOOL),
        (ButtonLook){.icon = "M7.5 4 L4 7.5 L7.5 11 M4 7.5 H11.5 C17.5 7.5 17.5 16 11.5 16 H8.5"});
    command_button(
        ui, "redo", next_slot(&rest, UI_TOOL),
        (ButtonLook){.icon = "M12.5 4 L16 7.5 L12.5 11 M16 7.5 H8.5 C2.5 7.5 2.5 16 8.5 16 H11.5"});
}

void bars_build(Ui *ui) {
    file_bar_build(ui);
    if (!ui->editor->play)
        toolbar_build(ui);
    modes_build(ui);
    view_bar_build(ui);
}
