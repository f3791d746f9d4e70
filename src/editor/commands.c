#include "editor/commands.h"

#include "catalog/builtins.h"
#include "editor/arrange.h"
#include "editor/copying.h"
#include "editor/document.h"
#include "editor/picking.h"
#include "editor/selection.h"
#include "inspect/report.h"
#include "scene/connectors.h"

#include <assert.h>
#include <string.h>

static const double ZOOM_STEP = 1.25;

static void pick_tool(Editor *editor, const Command *command) {
    editor->tool = command->tool;
    editor->hovered = 0;
    if (command->tool.kind == TOOL_CREATE)
        selection_set_one(editor, 0);
}

static bool can_undo(const Editor *editor) {
    return history_can_undo(&editor->history);
}

static bool can_redo(const Editor *editor) {
    return history_can_redo(&editor->history);
}

static void undo(Editor *editor) {
    selection_take(editor, g_array_ref(history_undo(&editor->history, editor->scene)));
}

static void redo(Editor *editor) {
    selection_take(editor, g_array_ref(history_redo(&editor->history, editor->scene)));
}

static void cut(Editor *editor) {
    copy_selection(editor);
    arrange_remove_selection(editor);
}

static void select_all(Editor *editor) {
    g_autoptr(Indexes) all = pick_within(editor, rect_grown((Rect){0}, 4 * COORDINATE_LIMIT));
    editor->tool = (Tool){TOOL_SELECT, NULL};
    selection_take(editor, ids_of(editor->scene, all));
}

static void nudge(Editor *editor, const Command *command) {
    g_autoptr(Indexes) moved = selection_subtrees(editor);
    arrange_move(editor->scene, moved, command->direction);
    connectors_catch_up(editor->scene, moved);
}

static void restack(Editor *editor, const Command *command) {
    arrange_restack(editor, (Restack)command->variant);
}

static bool can_ungroup(const Editor *editor) {
    for (guint i = 0; i < editor->selection->len; i++) {
        const size_t index = scene_find(editor->scene, g_array_index(editor->selection, Id, i));
        if (index != SCENE_NONE && scene_containment(editor->scene, index) == CONTAINS_MEMBERS)
            return true;
    }
    return false;
}

static bool can_edit_label(const Editor *editor) {
    const size_t only = selection_only(editor);
    return only != SCENE_NONE && label_of(scene_object(editor->scene, only)).vtable;
}

static void edit_label(Editor *editor) {
    const bool was_typing = host_interaction(editor->host)->edited;
    editor_interrupt(editor);
    if (was_typing || !can_edit_label(editor))
        return;
    editor_begin(editor);
    editor->state = state_become(editor->state, typing_state(editor, selection_only(editor)));
}

/* Steps out of one thing at a time. */
static void escape(Editor *editor) {
    if (editor->state.vtable->is_drag || (!editor->play && host_interaction(editor->host)->edited))
        editor_interrupt(editor);
    else if (editor->play && editor->pinned)
        editor->pinned = 0;
    else if (editor->play)
        editor_set_playing(editor, false);
    else if (editor->tool.kind != TOOL_SELECT)
        editor->tool = (Tool){TOOL_SELECT, NULL};
    else
        selection_set_one(editor, 0);
}

static void zoom(Editor *editor, const Command *command) {
    const double zoom = command->variant ? editor->view.zoom * pow(ZOOM_STEP, command->variant) : 1;
    editor_zoom(editor, zoom, rect_center(editor->room));
}

static void fit_all(Editor *editor) {
    editor_fit(editor, RECT_NOWHERE, 1);
}

static void fit_selection(Editor *editor) {
    editor_fit(editor, selection_bounds(editor), 4);
}

static void toggle_play(Editor *editor) {
    editor_set_playing(editor, !editor->play);
}

static void toggle_overlay(Editor *editor) {
    editor->overlay = !editor->overlay;
    if (editor->overlay && editor->pointer_is_inside)
        editor->inspected = pick_for_inspection(editor, editor->pointer);
}

static void copy_inspection(Editor *editor) {
    g_autofree char *json = inspection_json(editor->scene);
    clipboard_set_text(editor->clipboard, json);
    editor_notify(editor, "Copied the inspection JSON of %zu objects", scene_count(editor->scene));
}

static void toggle_layers(Editor *editor) {
    editor->shows_layers = !editor->shows_layers;
}

static void start_finding(Editor *editor) {
    editor->is_finding = true;
    editor->find_requests++;
}

static void show_popover(Editor *editor, const Command *command) {
    editor->popover = (Popover)command->variant;
}

enum { CTRL = MOD_CTRL, SHIFT = MOD_SHIFT, ON_SELECTION = IN_EDIT | NEEDS_SELECTION | IS_EDIT };

/* clang-format off */
#define TOOL(name, title, key, ...) \
    {name, title, "Tools", {{0, key}}, IN_EDIT, .run_with = pick_tool, .tool = {__VA_ARGS__}}
#define NUDGE(name, key, x, y) \
    {"nudge-" name, "Nudge", NULL, {{0, key}}, ON_SELECTION, .run_with = nudge, .direction = {x, y}}, \
    {"shove-" name, "Nudge by 10", NULL, {{SHIFT, key}}, ON_SELECTION, .run_with = nudge, .direction = {10 * (x), 10 * (y)}}

const Command commands[] = {
    TOOL("select", "Select", 'v', TOOL_SELECT, NULL),
    TOOL("hand", "Hand", 'h', TOOL_HAND, NULL),
    TOOL("rect", "Rectangle", 'r', TOOL_CREATE, &rect_type),
    TOOL("diamond", "Diamond", 'd', TOOL_CREATE, &diamond_type),
    TOOL("ellipse", "Ellipse", 'o', TOOL_CREATE, &ellipse_type),
    TOOL("arrow", "Arrow", 'a', TOOL_CREATE, &arrow_type),
    TOOL("line", "Line", 'l', TOOL_CREATE, &line_type),
    TOOL("pen", "Pen", 'p', TOOL_CREATE, &ink_type),
    TOOL("text", "Text", 't', TOOL_CREATE, &text_type),
    TOOL("frame", "Frame", 'f', TOOL_CREATE, &frame_type),
    {"image", "Image…", "Tools", {{0, '9'}}, IN_EDIT, .run = document_add_image},
    {"widgets", "Widgets", "Tools", {{0, 'w'}}, IN_EDIT, .run_with = show_popover, .variant = POPOVER_WIDGETS},

    {"undo", "Undo", "Edit", {{CTRL, 'z'}}, IN_EDIT, .run = undo, .is_possible = can_undo},
    {"redo", "Redo", "Edit", {{CTRL | SHIFT, 'z'}, {CTRL, 'y'}}, IN_EDIT, .run = redo, .is_possible = can_redo},
    {"cut", "Cut", "Edit", {{CTRL, 'x'}}, ON_SELECTION, .run = cut},
    {"copy", "Copy", "Edit", {{CTRL, 'c'}}, IN_EDIT | NEEDS_SELECTION, .run = copy_selection},
    {"paste", "Paste", "Edit", {{CTRL, 'v'}}, IN_EDIT | IS_EDIT, .run = paste_objects},
    {"duplicate", "Duplicate", "Edit", {{CTRL, 'd'}}, ON_SELECTION, .run = duplicate_selection},
    {"delete", "Delete", "Edit", {{0, KEY_DELETE}, {0, KEY_BACKSPACE}}, ON_SELECTION, .run = arrange_remove_selection},
    {"select-all", "Select all", "Edit", {{CTRL, 'a'}}, IN_EDIT, .run = select_all},
    {"edit-label", "Edit the label", "Edit", {{0, KEY_ENTER}, {CTRL, KEY_ENTER}}, IN_EDIT | KEEPS_GESTURE, .run = edit_label},
    {"group", "Group", "Edit", {{CTRL, 'g'}}, ON_SELECTION, .run = arrange_group},
    {"ungroup", "Ungroup", "Edit", {{CTRL | SHIFT, 'g'}}, ON_SELECTION, .run = arrange_ungroup, .is_possible = can_ungroup},
    {"forward", "Bring forward", "Edit", {{CTRL, ']'}}, ON_SELECTION, .run_with = restack, .variant = FORWARD},
    {"backward", "Send backward", "Edit", {{CTRL, '['}}, ON_SELECTION, .run_with = restack, .variant = BACKWARD},
    {"to-front", "Bring to front", "Edit", {{CTRL | SHIFT, ']'}}, ON_SELECTION, .run_with = restack, .variant = TO_FRONT},
    {"to-back", "Send to back", "Edit", {{CTRL | SHIFT, '['}}, ON_SELECTION, .run_with = restack, .variant = TO_BACK},
    {"find", "Find and replace", "Edit", {{CTRL, 'f'}}, IN_EDIT, .run = start_finding},
    {"layers", "Layers", "View", {{CTRL, 'l'}}, IN_EDIT, .run = toggle_layers},
    {"escape", "Cancel", NULL, {{0, KEY_ESCAPE}}, KEEPS_GESTURE, .run = escape},
    NUDGE("left", KEY_LEFT, -1, 0),
    NUDGE("right", KEY_RIGHT, 1, 0),
    NUDGE("up", KEY_UP, 0, -1),
    NUDGE("down", KEY_DOWN, 0, 1),

    {"zoom-in", "Zoom in", "View", {{CTRL, '='}, {CTRL, '+'}}, KEEPS_GESTURE, .run_with = zoom, .variant = 1},
    {"zoom-out", "Zoom out", "View", {{CTRL, '-'}}, KEEPS_GESTURE, .run_with = zoom, .variant = -1},
    {"zoom-reset", "Zoom to 100%", "View", {{CTRL, '0'}}, KEEPS_GESTURE, .run_with = zoom},
    {"fit-all", "Fit all", "View", {{SHIFT, '1'}}, KEEPS_GESTURE, .run = fit_all},
    {"fit-selection", "Fit the selection", "View", {{SHIFT, '2'}}, IN_EDIT | NEEDS_SELECTION | KEEPS_GESTURE, .run = fit_selection},

    {"new", "New", "Files", {{CTRL, 'n'}}, 0, .run = document_new},
    {"open", "Open…", "Files", {{CTRL, 'o'}}, 0, .run = document_open},
    {"save", "Save", "Files", {{CTRL, 's'}}, 0, .run = document_save},
    {"save-as", "Save as…", "Files", {{CTRL | SHIFT, 's'}}, 0, .run = document_save_as},
    {"export", "Export PNG…", "Files", {{CTRL | SHIFT, 'e'}}, IN_EDIT, .run = document_export},
    {"quit", "Quit", "Files", {{CTRL, 'q'}}, 0, .run = document_close},
    {"tour", "Take the tour", NULL, {{0}}, 0, .run = document_open_tour},
    {"menu", "Menu", NULL, {{0, KEY_F1 + 9}}, 0, .run_with = show_popover, .variant = POPOVER_MENU},

    {"play", "Play or edit", "Modes", {{0, KEY_F1 + 4}}, 0, .run = toggle_play},
    {"overlay", "Vtable overlay", "Modes", {{0, KEY_F1 + 11}}, KEEPS_GESTURE, .run = toggle_overlay},
    {"copy-inspection", "Copy inspection JSON", "Modes", {{SHIFT, KEY_F1 + 11}}, KEEPS_GESTURE, .run = copy_inspection},
    {"shortcuts", "Keyboard shortcuts", "Modes", {{0, '?'}, {0, KEY_F1}}, 0, .run_with = show_popover, .variant = POPOVER_SHORTCUTS},
    {0},
};
/* clang-format on */

const Command *command_named(const char *name) {
    const Command *command = commands;
    while (command->name && strcmp(command->name, name) != 0)
        command++;
    assert(command->name);
    return command;
}

const Command *command_for_key(Key key, unsigned modifiers) {
    for (const Command *command = commands; key && command->name; command++)
        for (size_t i = 0; i < G_N_ELEMENTS(command->keys); i++)
            if (command->keys[i].key == key && command->keys[i].modifiers == modifiers)
                return command;
    return NULL;
}

Command command_to_add(const ObjectType *type) {
    return (Command){type->type.name, type->title, .flags = IN_EDIT, .run_with = pick_tool,
                     .tool = {TOOL_CREATE, type}};
}

bool command_is_enabled(const Command *command, const Editor *editor) {
    return !((command->flags & IN_EDIT) && editor->play) &&
           !((command->flags & NEEDS_SELECTION) && editor->selection->len == 0) &&
           (!command->is_possible || command->is_possible(editor));
}

void command_run(const Command *command, Editor *editor) {
    if (command && !(command->flags & KEEPS_GESTURE))
        editor_interrupt(editor);
    if (!command || !command_is_enabled(command, editor))
        return;
    editor_close_popover(editor);
    if (command->flags & IS_EDIT)
        editor_begin(editor);
    if (command->run)
        command->run(editor);
    else
        command->run_with(editor, command);
    if (command->flags & IS_EDIT)
        editor_commit(editor);
}

ShortcutName command_shortcut(const Command *command) {
    const Shortcut shortcut = command->keys[0];
    char key[8] = {g_ascii_toupper((char)shortcut.key)};
    if (shortcut.key >= KEY_F1)
        g_snprintf(key, sizeof key, "F%u", shortcut.key - KEY_F1 + 1);
    ShortcutName name;
    g_snprintf(name.text, sizeof name.text, "%s%s%s", shortcut.modifiers & CTRL ? "Ctrl+" : "",
               shortcut.modifiers & SHIFT ? "Shift+" : "",
               shortcut.key == KEY_DELETE  ? "Delete"
               : shortcut.key == KEY_ENTER ? "Enter"
                                           : key);
    return name;
}
