#include "editor/commands/commands.h"

#include "catalog/builtins.h"
#include "editor/clipboard/copying.h"
#include "editor/clipboard/placing.h"
#include "editor/commands/actions.h"
#include "editor/edits/arrange.h"
#include "editor/edits/neighbour.h"
#include "editor/edits/reshape.h"
#include "editor/edits/style.h"
#include "editor/edits/zones.h"
#include "editor/files/document.h"
#include "editor/files/exporting.h"
#include "editor/files/libraries.h"
#include "editor/layout/components.h"
#include "editor/layout/kit.h"
#include "editor/layout/stacks.h"
#include "editor/selection.h"

#include <assert.h>
#include <string.h>

enum {
    CTRL = MOD_CTRL,
    SHIFT = MOD_SHIFT,
    ALT = MOD_ALT,
    OF_SELECTION = IN_EDIT | NEEDS_SELECTION,
    ON_SELECTION = OF_SELECTION | NEEDS_UNLOCKED | IS_EDIT,
};

/* clang-format off */
#define F(number) (KEY_F1 + (number) - 1)
#define TOOL(name, title, modifiers, key, digit, ...) \
    {name, title, "Tools", {{modifiers, key}, {0, digit}}, IN_EDIT, .run_with = act_pick_tool, .is_on = tool_is_picked, .tool = {.kind = __VA_ARGS__}}
#define POPOVER(name, title, section, flags, popover, ...) \
    {name, title, section, {__VA_ARGS__}, flags, .run_with = act_show_popover, .variant = (popover)}
#define TOWARD(name, key, x, y) \
    {"nudge-" name, "Nudge " name, NULL, {{0, key}}, ON_SELECTION, .run_with = act_nudge, .direction = {x, y}}, \
    {"shove-" name, "Nudge " name " by 10", NULL, {{SHIFT, key}}, ON_SELECTION, .run_with = act_nudge, .direction = {10 * (x), 10 * (y)}}, \
    {"neighbour-" name, "Add a linked shape " name, (x) > 0 ? "Edit" : NULL, {{CTRL, key}}, OF_SELECTION | IS_EDIT, .run_with = act_add_neighbour, .direction = {x, y}, .is_possible = can_add_neighbour}
#define ALIGN(name, title, modifiers, key, x, y, halves) \
    {"align-" name, "Align " title, "Arrange", {{modifiers, key}}, ON_SELECTION, .run_with = act_align, .direction = {x, y}, .variant = (halves), .is_possible = has_two_selected}
#define RESTACK(name, title, modifiers, key, other_key, how) \
    {name, title, "Arrange", {{modifiers, key}, {modifiers, other_key}}, ON_SELECTION, .run_with = act_restack, .variant = (how)}
#define START(id, words) {"start-" id, START_TITLE words, "Files", {{0}}, IN_EDIT | IS_EDIT, .run_with = kit_add_start}
#define SETTING(name, title, modifiers, key, field) \
    {name, title, "View", {{modifiers, key}}, KEEPS_GESTURE, .run_with = act_toggle_setting, .is_on = setting_is_on, .variant = offsetof(Settings, field)}

const Command commands[] = {
    TOOL("select", "Select", 0, 'v', '1', TOOL_SELECT),
    TOOL("hand", "Hand", 0, 'h', 0, TOOL_HAND),
    TOOL("rect", "Rectangle", 0, 'r', '2', TOOL_CREATE, &rect_type),
    TOOL("diamond", "Diamond", 0, 'd', '3', TOOL_CREATE, &diamond_type),
    TOOL("ellipse", "Ellipse", 0, 'o', '4', TOOL_CREATE, &ellipse_type),
    TOOL("arrow", "Arrow", 0, 'a', '5', TOOL_CREATE, &arrow_type),
    TOOL("line", "Line", 0, 'l', '6', TOOL_CREATE, &line_type),
    TOOL("pen", "Pen", 0, 'p', '7', TOOL_CREATE, &ink_type),
    TOOL("highlighter", "Highlighter", SHIFT, 'd', 0, TOOL_CREATE, &highlighter_type),
    TOOL("text", "Text", 0, 't', '8', TOOL_CREATE, &text_type, .starts_typing = true),
    TOOL("note", "Sticky note", 0, 'n', 0, TOOL_CREATE, &note_type, .starts_typing = true),
    TOOL("step", "Step number", 0, 's', 0, TOOL_CREATE, &step_marker_type),
    TOOL("redact", "Redact", 0, 'x', 0, TOOL_REDACT),
    TOOL("frame", "Frame", 0, 'f', 0, TOOL_CREATE, &frame_type),
    TOOL("zone", "Zone", 0, 'z', 0, TOOL_CREATE, &zone_type),
    TOOL("eraser", "Eraser", 0, 'e', '0', TOOL_ERASER),
    TOOL("laser", "Laser pointer", 0, 'k', 0, TOOL_LASER),
    {"image", "Image…", "Tools", {{0, '9'}}, IN_EDIT, .run = place_image_file},
    {"widgets", "Widgets, shapes and icons", "Tools", {{0, 'w'}}, IN_EDIT, .run = show_widget_palette},
    POPOVER("more", "More tools", "Tools", IN_EDIT, POPOVER_TOOLS, {0, 'm'}),
    {"keep-tool", "Keep the tool", "Tools", {{0, 'q'}}, IN_EDIT, .run = act_keep_tool, .is_on = tool_is_kept},
    {"key-pointer", "Point with the keys", "Tools", {{0, 'j'}}, KEEPS_GESTURE, .run = act_point_by_keys, .is_on = keys_are_pointing},

    {"new", "New", "Files", {{CTRL, 'n'}}, 0, .run = document_new},
    {"open", "Open…", "Files", {{CTRL, 'o'}}, 0, .run = document_open},
    {"open-recent", "Open recent…", "Files", {{CTRL | SHIFT, 'o'}}, 0, .run = document_open_recent},
    {"save", "Save", "Files", {{CTRL, 's'}}, 0, .run = document_save},
    {"save-as", "Save as…", "Files", {{CTRL | SHIFT, 's'}}, 0, .run = document_save_as},
    {"export", "Export…", "Files", {{CTRL | SHIFT, 'e'}}, IN_EDIT, .run = export_ask},
    {"export-again", "Export again", "Files", {{CTRL, 'e'}}, IN_EDIT, .run = export_again},
    {"copy-png", "Copy as PNG", "Files", {{CTRL | SHIFT, 'c'}}, IN_EDIT, .run = copy_as_png},
    {"quit", "Quit", "Files", {{CTRL, 'q'}}, 0, .run = document_close},
    {"tour", "Take the tour", "Files", {{0}}, 0, .run = document_open_tour},
    {"lessons", "Lessons on trait objects", "Files", {{0}}, 0, .run = document_open_lessons},
    START("phone", "Phone app"),
    START("web", "Web page"),
    START("flowchart", "Flowchart"),
    START("architecture", "Architecture"),
    START("sequence", "Sequence"),
    START("entities", "Entities"),
    START("lanes", "Swimlanes"),

    {"undo", "Undo", "Edit", {{CTRL, 'z'}}, IN_EDIT | MAY_BE_LONG, .run = act_undo, .is_possible = can_undo},
    {"redo", "Redo", "Edit", {{CTRL | SHIFT, 'z'}, {CTRL, 'y'}}, IN_EDIT | MAY_BE_LONG, .run = act_redo, .is_possible = can_redo},
    {"cut", "Cut", "Edit", {{CTRL, 'x'}}, ON_SELECTION | USES_CLIPBOARD, .run = act_cut},
    {"copy", "Copy", "Edit", {{CTRL, 'c'}}, OF_SELECTION, .run = copy_selection},
    {"paste", "Paste", "Edit", {{CTRL, 'v'}}, IN_EDIT, .run = paste_objects},
    {"duplicate", "Duplicate", "Edit", {{CTRL, 'd'}}, ON_SELECTION, .run = duplicate_selection},
    {"delete", "Delete", "Edit", {{0, KEY_DELETE}, {0, KEY_BACKSPACE}}, ON_SELECTION, .run = arrange_remove_selection},
    {"select-all", "Select all", "Edit", {{CTRL, 'a'}}, IN_EDIT | MAY_BE_LONG, .run = act_select_all},
    {"select-next", "Select the next", "Edit", {{0, KEY_PAGE_DOWN}, {0, '.'}}, IN_EDIT, .run_with = act_select_next, .variant = 1},
    {"select-previous", "Select the previous", "Edit", {{0, KEY_PAGE_UP}, {0, ','}}, IN_EDIT, .run_with = act_select_next, .variant = -1},
    {"select-parent", "Select what holds it", "Edit", {{SHIFT, KEY_ENTER}}, OF_SELECTION, .run = act_select_parent, .is_possible = can_select_parent},
    {"edit-label", "Edit the label, or crop", "Edit", {{0, KEY_ENTER}, {CTRL, KEY_ENTER}}, IN_EDIT | KEEPS_GESTURE, .run = act_add_or_edit},
    {"crop", "Crop", "Edit", {{0}}, IN_EDIT | KEEPS_GESTURE, .run = act_crop, .is_possible = can_crop},
    {"reset-crop", "Reset the crop", "Edit", {{0}}, ON_SELECTION, .run = act_reset_crop, .is_possible = can_reset_crop},
    {"reset-route", "Reset route", "Edit", {{0}}, ON_SELECTION, .run = act_reset_route, .is_possible = can_reset_route},
    {"clear-redactions", "Clear redactions", "Edit", {{0}}, ON_SELECTION, .run = act_clear_redactions, .is_possible = can_clear_redactions},
    {"change-shape", "Change shape…", "Edit", {{0, 'c'}}, OF_SELECTION | NEEDS_UNLOCKED, .run_with = act_show_popover, .variant = POPOVER_SHAPES, .is_possible = can_reshape},
    {"copy-style", "Copy style", "Edit", {{CTRL | ALT, 'c'}}, OF_SELECTION, .run = style_copy},
    {"paste-style", "Paste style", "Edit", {{CTRL | ALT, 'v'}}, ON_SELECTION, .run = style_paste, .is_possible = can_paste_style},
    {"bold", "Bold", "Edit", {{CTRL, 'b'}}, ON_SELECTION, .run_with = act_toggle_flag},
    {"italic", "Italic", "Edit", {{CTRL, 'i'}}, ON_SELECTION, .run_with = act_toggle_flag},
    {"find", "Find and replace", "Edit", {{CTRL, 'f'}}, IN_EDIT, .run = act_find},
    TOWARD("left", KEY_LEFT, -1, 0),
    TOWARD("right", KEY_RIGHT, 1, 0),
    TOWARD("up", KEY_UP, 0, -1),
    TOWARD("down", KEY_DOWN, 0, 1),
    {"escape", "Cancel", NULL, {{0, KEY_ESCAPE}}, KEEPS_GESTURE, .run = act_escape},

    POPOVER("commands", "Find a command", "Modes", 0, POPOVER_COMMANDS, {CTRL, 'k'}),
    {"play", "Play or edit", "Modes", {{0, F(5)}}, 0, .run = act_toggle_play},
    {"play-back", "Back a screen", "Modes", {{ALT, KEY_LEFT}}, 0, .run = act_go_back, .is_possible = can_go_back},
    {"play-reset", "Reset Play", "Modes", {{CTRL, 'r'}}, 0, .run = act_reset, .is_possible = is_playing},
    {"overlay", "Vtable overlay", "Modes", {{0, F(12)}}, KEEPS_GESTURE, .run = act_toggle_overlay, .is_on = overlay_is_on},
    {"copy-inspection", "Copy inspection JSON", "Modes", {{SHIFT, F(12)}}, KEEPS_GESTURE, .run = act_copy_inspection},
    {"copy-diagram", "Copy the pointer diagram to the canvas", "Modes", {{0}}, 0, .run = act_copy_diagram, .is_possible = can_copy_diagram},
    {"reload-plugins", "Reload plug-ins", "Modes", {{CTRL | SHIFT, 'r'}}, MAY_BE_LONG, .run = act_reload_plugins},
    POPOVER("shortcuts", "Keyboard shortcuts", "Modes", 0, POPOVER_SHORTCUTS, {0, '?'}, {0, F(1)}),
    POPOVER("menu", "Menu", "Modes", 0, POPOVER_MENU, {0, F(10)}),
    POPOVER("context-menu", "Context menu", "Modes", IN_EDIT, POPOVER_CONTEXT, {SHIFT, F(10)}),

    {"group", "Group", "Arrange", {{CTRL, 'g'}}, ON_SELECTION, .run = arrange_group, .is_possible = selection_has_no_copies},
    {"wrap-zone", "Put in a zone", "Arrange", {{CTRL | ALT, 'g'}}, ON_SELECTION, .run = zone_wrap_selection, .is_possible = can_wrap},
    {"wrap-stack", "Put in a stack", "Arrange", {{SHIFT, 'a'}}, ON_SELECTION, .run = stack_selection, .is_possible = can_stack},
    {"make-component", "Make a component", "Arrange", {{CTRL | ALT, 'k'}}, ON_SELECTION, .run = component_make, .is_possible = can_make_component},
    {"go-to-master", "Go to the master", "Arrange", {{0}}, OF_SELECTION | IS_EDIT, .run = selection_go_to_master, .is_possible = can_go_to_master},
    {"reset-overrides", "Reset overrides", "Arrange", {{0}}, ON_SELECTION, .run = selection_reset_overrides, .is_possible = can_reset_overrides},
    {"detach", "Detach the instance", "Arrange", {{CTRL | ALT, 'b'}}, ON_SELECTION, .run = selection_detach, .is_possible = can_detach},
    {"ungroup", "Ungroup", "Arrange", {{CTRL | SHIFT, 'g'}}, ON_SELECTION, .run = arrange_ungroup, .is_possible = can_ungroup},
    RESTACK("forward", "Bring forward", CTRL, ']', KEY_PAGE_UP, FORWARD),
    RESTACK("backward", "Send backward", CTRL, '[', KEY_PAGE_DOWN, BACKWARD),
    RESTACK("to-front", "Bring to front", CTRL | SHIFT, ']', KEY_PAGE_UP, TO_FRONT),
    RESTACK("to-back", "Send to back", CTRL | SHIFT, '[', KEY_PAGE_DOWN, TO_BACK),
    {"flip-across", "Flip left to right", "Arrange", {{SHIFT, 'h'}}, ON_SELECTION, .run_with = act_flip, .direction = {1, 0}},
    {"flip-over", "Flip top to bottom", "Arrange", {{SHIFT, 'v'}}, ON_SELECTION, .run_with = act_flip, .direction = {0, 1}},
    {"rotate", "Turn a quarter", "Arrange", {{SHIFT, 'r'}}, ON_SELECTION, .run = act_rotate},
    ALIGN("left", "left", CTRL | SHIFT, KEY_LEFT, 1, 0, 0),
    ALIGN("centers", "centres", 0, 0, 1, 0, 1),
    ALIGN("right", "right", CTRL | SHIFT, KEY_RIGHT, 1, 0, 2),
    ALIGN("top", "top", CTRL | SHIFT, KEY_UP, 0, 1, 0),
    ALIGN("middles", "middles", 0, 0, 0, 1, 1),
    ALIGN("bottom", "bottom", CTRL | SHIFT, KEY_DOWN, 0, 1, 2),
    {"distribute-across", "Distribute across", "Arrange", {{0}}, ON_SELECTION, .run_with = act_distribute, .direction = {1, 0}, .is_possible = has_three_selected},
    {"distribute-down", "Distribute down", "Arrange", {{0}}, ON_SELECTION, .run_with = act_distribute, .direction = {0, 1}, .is_possible = has_three_selected},
    {"same-width", "Same width", "Arrange", {{0}}, ON_SELECTION, .run_with = act_equalize, .direction = {1, 0}, .is_possible = has_two_selected},
    {"same-height", "Same height", "Arrange", {{0}}, ON_SELECTION, .run_with = act_equalize, .direction = {0, 1}, .is_possible = has_two_selected},
    {"same-size", "Same size", "Arrange", {{0}}, ON_SELECTION, .run_with = act_equalize, .direction = {1, 1}, .is_possible = has_two_selected},
    {"lock", "Lock", "Arrange", {{CTRL | SHIFT, 'l'}}, OF_SELECTION | IS_EDIT, .run = act_toggle_lock, .is_on = lock_is_on, .title_when_on = "Unlock"},
    {"hide", "Hide", "Arrange", {{CTRL | SHIFT, 'h'}}, OF_SELECTION | IS_EDIT, .run = act_hide},
    {"unlock-all", "Unlock all", "Arrange", {{0}}, IN_EDIT | IS_EDIT, .run = act_unlock_all},
    {"show-all", "Show all", "Arrange", {{0}}, IN_EDIT | IS_EDIT, .run = act_show_all},

    {"zoom-in", "Zoom in", "View", {{CTRL, '+'}, {CTRL, '='}}, KEEPS_GESTURE, .run_with = act_zoom, .variant = 1},
    {"zoom-out", "Zoom out", "View", {{CTRL, '-'}}, KEEPS_GESTURE, .run_with = act_zoom, .variant = -1},
    {"zoom-reset", "Zoom to 100%", "View", {{CTRL, '0'}}, KEEPS_GESTURE, .run_with = act_zoom},
    {"fit-all", "Fit all", "View", {{SHIFT, '1'}}, KEEPS_GESTURE, .run = act_fit_all},
    {"fit-selection", "Fit the selection", "View", {{SHIFT, '2'}}, OF_SELECTION | KEEPS_GESTURE, .run = act_fit_selection},
    {"layers", "Layers", "View", {{CTRL, 'l'}}, IN_EDIT, .run = act_toggle_layers, .is_on = layers_are_on},
    {"variables", "Variables", "View", {{ALT, 'v'}}, 0, .run = act_toggle_variables, .is_on = variables_are_on},
    {"background", "Background…", "View", {{0}}, IN_EDIT, .run_with = act_choose_color},
    {"named-colors", "Accent and named colours…", "View", {{0}}, IN_EDIT, .run_with = act_choose_color, .variant = true},
    SETTING("fold-panel", "Folded panel", ALT, 'p', fold_panel),
    SETTING("grid", "Grid", CTRL, '\'', grid),
    SETTING("snap", "Snap to objects", ALT, 's', snap),
    SETTING("all-links", "All link arrows", ALT, 'l', all_links),
    SETTING("dark", "Dark theme", ALT | SHIFT, 'd', dark),
    {0},
};
/* clang-format on */

const Command *command_find(const char *name) {
    for (const Command *command = commands; command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}

const Command *command_named(const char *name) {
    const Command *command = command_find(name);
    assert(command);
    return command;
}

bool type_has_command(const ObjectType *type) {
    for (const Command *command = commands; command->name; command++)
        if (command->tool.type == type)
            return true;
    return type_has_flag(type, WRAPS_CHILDREN | IS_MASTER | IS_INSTANCE) || type->is_variable;
}

Command command_to_add(const ObjectType *type) {
    return command_to_add_preset(type, NULL);
}

Command command_to_add_preset(const ObjectType *type, const Preset *preset) {
    const Tool tool = {.kind = TOOL_CREATE, .type = type, .preset = preset};
    return (Command){preset ? preset->name : type->type.name,
                     tool_title(&tool),
                     "Tools",
                     .flags = IN_EDIT,
                     .run_with = act_pick_tool,
                     .is_on = tool_is_picked,
                     .tool = tool};
}

bool command_is_enabled(const Command *command, const Editor *editor) {
    return !((command->flags & IN_EDIT) && editor->play) &&
           !((command->flags & NEEDS_SELECTION) && editor->selection->len == 0) &&
           !((command->flags & NEEDS_UNLOCKED) && selection_is_locked(editor)) &&
           (!command->is_possible || command->is_possible(editor));
}

bool command_is_on(const Command *command, const Editor *editor) {
    return command->is_on && command->is_on(editor, command);
}

typedef struct {
    const Command *command;
    Editor *editor;
} Invocation;

static void invoke(void *data) {
    const Invocation *call = data;
    if (call->command->run)
        call->command->run(call->editor);
    else
        call->command->run_with(call->editor, call->command);
}

void command_run(const Command *command, Editor *editor) {
    if (command && !(command->flags & KEEPS_GESTURE))
        editor_interrupt(editor);
    if (!command || !command_is_enabled(command, editor))
        return;
    editor_close_popover(editor);
    Invocation call = {command, editor};
    if (command->flags & USES_CLIPBOARD) {
        editor_begin(editor);
        invoke(&call);
        editor_commit(editor);
    } else if (command->flags & IS_EDIT) {
        editor_edit(editor, command->title, invoke, &call);
    } else if (command->flags & MAY_BE_LONG) {
        editor_work(editor, command->title, invoke, &call);
    } else {
        invoke(&call);
    }
}
