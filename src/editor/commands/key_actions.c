/* Selecting and adding objects with no pointer. */
#include "editor/commands/actions.h"
#include "editor/selection.h"
#include "editor/tools/create.h"
#include "scene/query.h"

/* A group stands for its members, as it does for a click. */
static bool is_selectable(const Scene *scene, size_t index) {
    const size_t parent = scene_parent(scene, index);
    return (parent == SCENE_NONE || !scene_has_flag(scene, parent, WRAPS_CHILDREN)) &&
           !object_type(scene_object(scene, index))->is_variable && scene_is_shown(scene, index) &&
           !object_is_locked(scene, index);
}

/* In paint order, round and round. The command's variant is 1 or -1. */
void act_select_next(Editor *editor, const Command *command) {
    const size_t count = scene_count(editor->scene), step = command->variant > 0 ? 1 : count - 1;
    size_t index = selection_first(editor);
    if (index == SCENE_NONE)
        index = command->variant > 0 ? count - 1 : 0;
    for (size_t tried = 0; tried < count; tried++) {
        index = (index + step) % count;
        if (is_selectable(editor->scene, index)) {
            editor->tool = (Tool){.kind = TOOL_SELECT};
            selection_set_one(editor, scene_node(editor->scene, index)->id);
            editor_reveal(editor, selection_bounds(editor));
            return;
        }
    }
}

static void click_in_the_middle(Editor *editor) {
    const Point pointer = editor->input.pointer;
    editor->input.pointer = rect_center(editor->viewport.uncovered);
    editor->state = state_become(editor->state, create_at_pointer(editor));
    editor->input.pointer = pointer;
    if (editor->selection->len > 0) /* a frame can be taller than a small window */
        editor_reveal(editor, selection_bounds(editor));
}

/* A click could take up the label of whatever is there instead. */
static void add_and_type(Editor *editor) {
    const Point middle =
        view_to_document(&editor->viewport.view, rect_center(editor->viewport.uncovered));
    const Command command =
        command_to_add_at(&editor->tool, (Point){round(middle.x), round(middle.y)});
    command_run(&command, editor);
}

void act_add_or_edit(Editor *editor) {
    const Tool tool = editor->tool;
    const bool adds = tool.kind == TOOL_CREATE && !tool.type->is_freehand &&
                      !editor_is_mid_edit(editor) && !editor_has_pointer(editor) &&
                      !can_crop(editor);
    if (!adds)
        act_edit_label(editor);
    else if (tool.starts_typing)
        add_and_type(editor);
    else
        click_in_the_middle(editor);
}

void act_point_by_keys(Editor *editor) {
    editor->input.points_by_keys = !editor->input.points_by_keys;
}

bool keys_are_pointing(const Editor *editor, const Command *command) {
    (void)command;
    return editor->input.points_by_keys;
}

bool can_select_parent(const Editor *editor) {
    const size_t first = selection_first(editor);
    return first != SCENE_NONE && scene_node(editor->scene, first)->parent;
}

void act_select_parent(Editor *editor) {
    selection_set_one(editor, scene_node(editor->scene, selection_first(editor))->parent);
}
