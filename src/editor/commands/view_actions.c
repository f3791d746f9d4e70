/* The commands that change the tool, the view or the mode. */
#include "editor/commands/actions.h"
#include "editor/images/markup.h"
#include "editor/selection.h"
#include "editor/tools/picking.h"
#include "inspect/report.h"

static const double ZOOM_STEP = 1.25;

void act_pick_tool(Editor *editor, const Command *command) {
    editor->tool = command->tool;
    editor->hovered = 0;
    if (command->tool.kind != TOOL_SELECT && command->tool.kind != TOOL_HAND)
        selection_set_one(editor, 0);
}

bool tool_is_picked(const Editor *editor, const Command *command) {
    return editor->tool.kind == command->tool.kind && editor->tool.type == command->tool.type &&
           editor->tool.preset == command->tool.preset;
}

void act_keep_tool(Editor *editor) {
    editor->keeps_tool = !editor->keeps_tool;
    editor_notify(editor, editor->keeps_tool ? "A tool now stays picked after it is used"
                                             : "A tool now gives way to Select after it is used");
}

bool tool_is_kept(const Editor *editor, const Command *command) {
    (void)command;
    return editor->keeps_tool;
}

/* Steps out of one thing at a time. */
void act_escape(Editor *editor) {
    if (editor_is_dragging(editor) || editor_is_mid_edit(editor))
        editor_interrupt(editor);
    else if (editor_is_cropping(editor))
        act_crop(editor);
    else if (editor->play && editor->inspector.pinned)
        editor->inspector.pinned = 0;
    else if (editor->play)
        editor_set_playing(editor, false);
    else if (editor->tool.kind != TOOL_SELECT)
        editor->tool = (Tool){.kind = TOOL_SELECT};
    else
        selection_set_one(editor, 0);
}

void act_find(Editor *editor) {
    editor->interface.is_finding = true;
    editor->interface.find_requests++;
}

void act_choose_color(Editor *editor, const Command *command) {
    editor->interface.starts_at_accent = command->variant;
    editor->interface.is_choosing_background = true;
    editor->tool = (Tool){.kind = TOOL_SELECT};
    selection_set_one(editor, 0);
}

void act_zoom(Editor *editor, const Command *command) {
    const double zoom =
        command->variant ? editor->viewport.view.zoom * pow(ZOOM_STEP, command->variant) : 1;
    editor_zoom(editor, zoom, rect_center(editor->viewport.room));
}

void act_fit_all(Editor *editor) {
    editor_fit(editor, RECT_NOWHERE, 1);
}

void act_fit_selection(Editor *editor) {
    editor_fit(editor, selection_bounds(editor), 4);
}

void act_toggle_play(Editor *editor) {
    editor_set_playing(editor, !editor->play);
}

bool is_playing(const Editor *editor) {
    return editor->play != NULL;
}

bool can_go_back(const Editor *editor) {
    return editor->play && play_can_go_back(editor->play);
}

void act_go_back(Editor *editor) {
    play_go_back(editor->play);
    editor_show_screen(editor);
}

void act_reset(Editor *editor) {
    play_reset(editor->play);
    editor_show_screen(editor);
    editor_notify(editor, "Everything is as it was at the start");
}

void act_toggle_overlay(Editor *editor) {
    editor->inspector.is_open = !editor->inspector.is_open;
    if (editor->inspector.is_open && editor->input.pointer_is_inside)
        editor->inspector.inspected = pick_for_inspection(editor, editor->input.pointer);
}

bool overlay_is_on(const Editor *editor, const Command *command) {
    (void)command;
    return editor->inspector.is_open;
}

void act_toggle_layers(Editor *editor) {
    editor->interface.shows_layers = !editor->interface.shows_layers;
    editor->interface.shows_variables = false;
}

void act_toggle_variables(Editor *editor) {
    editor->interface.shows_variables = !editor->interface.shows_variables;
    editor->interface.shows_layers = false;
}

bool variables_are_on(const Editor *editor, const Command *command) {
    (void)command;
    return editor->interface.shows_variables;
}

bool layers_are_on(const Editor *editor, const Command *command) {
    (void)command;
    return editor->interface.shows_layers;
}

void act_copy_inspection(Editor *editor) {
    g_autofree char *json = inspection_json(editor->scene);
    clipboard_set_text(editor->clipboard, json);
    editor_notify(editor, "Copied as JSON · %zu objects and their vtables",
                  scene_count(editor->scene));
}

void act_show_popover(Editor *editor, const Command *command) {
    editor->interface.popover = (Popover)command->variant;
    editor->interface.popover_at = editor->input.pointer_is_inside
                                       ? editor->input.pointer
                                       : rect_center(editor->viewport.room);
}

/* The command's variant is the setting's offset. */
bool setting_is_on(const Editor *editor, const Command *command) {
    return *(const bool *)((const char *)&editor->settings + command->variant);
}

void act_toggle_setting(Editor *editor, const Command *command) {
    const bool is_on = !setting_is_on(editor, command);
    *(bool *)((char *)&editor->settings + command->variant) = is_on;
    editor->settings.is_theme_chosen |= (size_t)command->variant == offsetof(Settings, dark);
    g_autoptr(GError) error = NULL;
    settings_save(&editor->settings, &error);
    editor_notify(editor, "%s is %s%s%s", command->title, is_on ? "on" : "off",
                  error ? ", but only for now · " : "", error ? error->message : "");
}
