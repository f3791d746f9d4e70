#include "ui/panels/bars.h"
#include "editor/commands/keymap.h"
#include "editor/files/document.h"
#include "editor/tools/picking.h"
#include "scene/variables/variables.h"
#include "ui/kit/controls.h"
#include "ui/kit/icons.h"
#include "ui/kit/panel.h"
#include "ui/panels/banners.h"
#include "ui/panels/menus.h"

static const double DIVIDER = 9, TAB_WIDTH = 58, SWITCH_WIDTH = 2 * TAB_WIDTH + 4,
                    OVERLAY_WIDTH = 44;
static const double MODES_WIDTH = SWITCH_WIDTH + OVERLAY_WIDTH + 3 * UI_PAD + 2,
                    MAX_NAME_WIDTH = 240, PLAY_BAR_WIDTH = 300;

/* NULL is a divider. */
static const char *const tools[] = {"select", "hand", NULL,    "rect",    "diamond", "ellipse",
                                    "arrow",  "line", "pen",   "text",    "note",    "image",
                                    "eraser", NULL,   "frame", "widgets", "more"};
static const char *const alignments[] = {
    "align-left",        "align-centers",   "align-right",  NULL,
    "align-top",         "align-middles",   "align-bottom", NULL,
    "distribute-across", "distribute-down", "same-size"};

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
    look.tooltip = command->title;
    look.icon = command_icon(command);
    ui_command(ui, ui_key("%s", name), box, command, look);
}

/* The button that opens a list of tools stands for the one that was picked there. */
static const char *chosen_button(const Editor *editor) {
    if (editor->interface.popover == POPOVER_WIDGETS || editor->interface.popover == POPOVER_TOOLS)
        return editor->interface.popover == POPOVER_WIDGETS ? "widgets" : "more";
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        if (tools[i] && command_is_on(command_named(tools[i]), editor))
            return tools[i];
    return editor->tool.type && is_in_widget_palette(editor->tool.type) ? "widgets" : "more";
}

static void key_caption(Ui *ui, const char *name, Rect box, bool is_chosen) {
    const ShortcutName key = command_shortcut(command_named(name));
    if (g_utf8_strlen(key.text, -1) == 1)
        ui_caption(ui, ui_key("%s/key", name),
                   (Rect){box.x + box.w - 12, box.y + box.h - 12, 11, 11}, key.text,
                   (TextStyle){.size = 8, .weight = WEIGHT_MEDIUM, .align = ALIGN_CENTER},
                   is_chosen ? ui->theme->accent_text : ui->theme->muted);
}

static double row_width(const char *const *names, size_t count, double button_width) {
    double width = 2 * UI_PAD;
    for (size_t i = 0; i < count; i++)
        width += names[i] ? button_width : DIVIDER;
    return width;
}

static void row_build(Ui *ui, const char *bar, Rect box, const char *const *names, size_t count,
                      double button_width) {
    const char *chosen = chosen_button(ui->editor);
    Rect rest = open_bar(ui, bar, box);
    for (size_t i = 0; i < count; i++) {
        const Rect slot = next_slot(&rest, names[i] ? button_width : DIVIDER);
        const bool is_chosen = g_strcmp0(names[i], chosen) == 0;
        if (!names[i]) {
            divider(ui, ui_key("%s-divider-%zu", bar, i), slot);
            continue;
        }
        command_button(ui, names[i], slot, (ButtonLook){.is_chosen = is_chosen});
        key_caption(ui, names[i], slot, is_chosen);
    }
}

/* Tools narrow to fit between the menu and the modes. */
static double tool_width(const Ui *ui) {
    const double room = ui->window.w - 4 * UI_MARGIN - UI_BAR - MODES_WIDTH;
    double width = UI_TOOL;
    while (width > 24 && row_width(tools, G_N_ELEMENTS(tools), width) > room)
        width--;
    return width;
}

/* Centred, if the bars beside it leave the room. */
static Rect toolbar_box(const Ui *ui) {
    const double width =
        ui->editor->play ? MIN(PLAY_BAR_WIDTH, ui->window.w - 4 * UI_MARGIN - UI_BAR - MODES_WIDTH)
                         : row_width(tools, G_N_ELEMENTS(tools), tool_width(ui));
    const double rightmost = ui->window.w - 2 * UI_MARGIN - MODES_WIDTH - width;
    return (Rect){floor(MIN((ui->window.w - width) / 2, rightmost)), UI_MARGIN, width, UI_BAR};
}

/* Over the hint line, while there are objects to line up. */
static void align_bar_build(Ui *ui) {
    static const double BUTTON = 26, HEIGHT = 30 + 2 * UI_PAD;
    const Editor *editor = ui->editor;
    const double width = row_width(alignments, G_N_ELEMENTS(alignments), BUTTON);
    const double left =
        MIN((ui->window.w - width) / 2, ui->window.w - PROPERTIES_WIDTH - 2 * UI_MARGIN - width);
    if (editor->selection->len >= 2 && !editor->inspector.is_open && !editor_is_dragging(editor))
        row_build(
            ui, "align",
            (Rect){floor(left), ui->window.h - UI_MARGIN - UI_BAR - 8 - HEIGHT, width, HEIGHT},
            alignments, G_N_ELEMENTS(alignments), BUTTON);
}

static void unsaved_dot(Ui *ui, Point center) {
    const Rect dot = rect_around(center, (Size){6, 6});
    paint_fill(ui_art_begin(ui), path_ellipse(dot), ui->theme->accent);
    ui_art_end(ui, ui_key("file-unsaved"), dot);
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
                   (ButtonLook){.is_chosen = ui->editor->interface.popover == POPOVER_MENU});
    const Rect box = {rest.x + UI_PAD, rest.y, name_width, rest.h};
    if (shows_name)
        ui_caption(ui, ui_key("file-name"), box, name, UI_TEXT, ui->theme->text);
    if (is_unsaved) /* with no room for the name, on the corner of the menu's button */
        unsaved_dot(ui, shows_name ? (Point){box.x + box.w + 8, rect_center(box).y}
                                   : (Point){rest.x - 6, rest.y + 6});
}

static void mode_tab(Ui *ui, const char *label, bool is_play, Rect box) {
    const Id key = ui_key("mode-%s", label);
    if (is_play != (ui->editor->play != NULL))
        ui_command(
            ui, key, box, command_named("play"),
            (ButtonLook){label, .tooltip = is_play ? "Operate the widgets" : "Edit the drawing"});
    else
        ui_button(ui, key, box,
                  is_play ? (ButtonLook){label, .variant = "primary"} : ui_raised_look(ui, label));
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
    command_button(ui, "overlay", box, (ButtonLook){.is_chosen = ui->editor->inspector.is_open});
    ui_caption(ui, ui_key("overlay/label"), rect_grown(box, -2), "dyn",
               (TextStyle){.font = FONT_MONO, .size = 13, .align = ALIGN_CENTER},
               ui->editor->inspector.is_open ? ui->theme->accent_text : ui->theme->text);
}

static void view_bar_build(Ui *ui) {
    static const double ZOOM_WIDTH = 56, STEP_WIDTH = 32;
    const bool has_history = !ui->editor->play;
    const double width =
        2 * UI_PAD + 2 * STEP_WIDTH + ZOOM_WIDTH + (has_history ? DIVIDER + 2 * UI_TOOL : 0);
    Rect rest =
        open_bar(ui, "view", (Rect){UI_MARGIN, ui->window.h - UI_MARGIN - UI_BAR, width, UI_BAR});
    g_autofree char *percent = g_strdup_printf("%.0f%%", 100 * ui->editor->viewport.view.zoom);
    command_button(ui, "zoom-out", next_slot(&rest, STEP_WIDTH), (ButtonLook){0});
    command_button(ui, "zoom-reset", next_slot(&rest, ZOOM_WIDTH), (ButtonLook){.label = percent});
    command_button(ui, "zoom-in", next_slot(&rest, STEP_WIDTH), (ButtonLook){0});
    if (!has_history)
        return;
    divider(ui, ui_key("view-divider"), next_slot(&rest, DIVIDER));
    command_button(ui, "undo", next_slot(&rest, UI_TOOL), (ButtonLook){0});
    command_button(ui, "redo", next_slot(&rest, UI_TOOL), (ButtonLook){0});
}

/* In the place of the tools. */
static void play_bar_build(Ui *ui) {
    const Editor *editor = ui->editor;
    const size_t screen = scene_find(editor->scene, play_screen(editor->play));
    Rect rest = open_bar(ui, "play", toolbar_box(ui));
    command_button(ui, "play-back", next_slot(&rest, UI_TOOL), (ButtonLook){0});
    g_autoptr(Indexes) variables = scene_variables(editor->scene);
    const bool has_variables = variables->len > 0;
    const Rect name = next_slot(&rest, MAX(rest.w - (2 + has_variables) * UI_TOOL, 0));
    ui_caption(ui, ui_key("play-screen"), rect_inset(name, UI_PAD, 0),
               screen == SCENE_NONE ? "Whole canvas" : frame_title(editor, screen),
               (TextStyle){.size = 13, .weight = WEIGHT_BOLD, .align = ALIGN_CENTER},
               ui->theme->accent_text);
    if (has_variables)
        command_button(ui, "variables", next_slot(&rest, UI_TOOL), (ButtonLook){0});
    command_button(ui, "play-reset", next_slot(&rest, UI_TOOL), (ButtonLook){0});
}

void bars_build(Ui *ui) {
    file_bar_build(ui);
    if (ui->editor->play) {
        play_bar_build(ui);
    } else {
        row_build(ui, "tool", toolbar_box(ui), tools, G_N_ELEMENTS(tools), tool_width(ui));
        align_bar_build(ui);
    }
    modes_build(ui);
    view_bar_build(ui);
    banners_build(ui);
}
