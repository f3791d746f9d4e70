/* The commands that change the drawing, and the conditions under which they can run. */
#include "editor/clipboard/copying.h"
#include "editor/commands/actions.h"
#include "editor/edits/align.h"
#include "editor/edits/arrange.h"
#include "editor/edits/background.h"
#include "editor/edits/neighbour.h"
#include "editor/edits/style.h"
#include "editor/edits/transform.h"
#include "editor/layout/stacks.h"
#include "editor/selection.h"
#include "editor/tools/picking.h"
#include "scene/connectors/connectors.h"

bool can_undo(const Editor *editor) {
    return history_can_undo(&editor->document.history);
}

bool can_redo(const Editor *editor) {
    return history_can_redo(&editor->document.history);
}

void act_undo(Editor *editor) {
    const Color background = editor->document.drawing->background;
    selection_take(editor, g_array_ref(history_undo(&editor->document.history, editor->scene)));
    background_follow(editor, background);
}

void act_redo(Editor *editor) {
    const Color background = editor->document.drawing->background;
    selection_take(editor, g_array_ref(history_redo(&editor->document.history, editor->scene)));
    background_follow(editor, background);
}

void act_cut(Editor *editor) {
    copy_selection(editor);
    g_autoptr(Indexes) copied = selection_annotated(editor);
    selection_take(editor, ids_of(editor->scene, copied));
    arrange_remove_selection(editor);
}

void act_select_all(Editor *editor) {
    g_autoptr(Indexes) all = pick_all(editor);
    editor->tool = (Tool){.kind = TOOL_SELECT};
    selection_take(editor, ids_of(editor->scene, all));
}

void act_edit_label(Editor *editor) {
    if (can_crop(editor)) {
        act_crop(editor);
        return;
    }
    const bool was_typing = host_interaction(editor->host)->edited;
    editor_interrupt(editor);
    const size_t only = selection_only(editor);
    if (was_typing || only == SCENE_NONE || selection_is_locked(editor))
        return;
    if (label_of(scene_object(editor->scene, only)).vtable)
        editor->state = state_become(editor->state, label_state(editor, only, 0));
    else if (scene_has_flag(editor->scene, only, IS_SCREEN))
        editor->interface.name_requests++;
}

/* The command is named after the flag. The first object that has it decides which way all go. */
void act_toggle_flag(Editor *editor, const Command *command) {
    g_autoptr(Indexes) targets = style_targets(editor);
    for (guint i = 0; i < targets->len; i++) {
        const Property *flag = scene_property(editor->scene, INDEX_AT(targets, i), command->name);
        if (flag) {
            style_set(editor, flag,
                      (Value){.flag = !scene_get(editor->scene, INDEX_AT(targets, i), flag).flag});
            return;
        }
    }
}

void act_nudge(Editor *editor, const Command *command) {
    if (stack_nudge(editor, command->direction))
        return;
    g_autoptr(Indexes) moved = selection_subtrees(editor);
    transform_move(editor->scene, moved, command->direction);
    connectors_let_go(editor->scene, moved);
}

void act_add_neighbour(Editor *editor, const Command *command) {
    add_neighbour(editor, command->direction, NULL);
}

void act_restack(Editor *editor, const Command *command) {
    arrange_restack(editor, (Restack)command->variant);
}

void act_flip(Editor *editor, const Command *command) {
    flip_selection(editor, command->direction.x != 0);
}

void act_rotate(Editor *editor) {
    rotate_selection(editor, 90);
}

void act_align(Editor *editor, const Command *command) {
    align_selection(editor, command->direction, command->variant / 2.0);
}

void act_distribute(Editor *editor, const Command *command) {
    distribute_selection(editor, command->direction);
}

void act_equalize(Editor *editor, const Command *command) {
    equalize_selection(editor, command->direction);
}

bool has_two_selected(const Editor *editor) {
    return editor->selection->len >= 2;
}

bool has_three_selected(const Editor *editor) {
    return editor->selection->len >= 3;
}

bool can_paste_style(const Editor *editor) {
    return editor->copied_style.object.vtable != NULL;
}

bool can_ungroup(const Editor *editor) {
    for (guint i = 0; i < editor->selection->len; i++) {
        const size_t index = scene_find(editor->scene, g_array_index(editor->selection, Id, i));
        if (index != SCENE_NONE && can_ungroup_object(editor->scene, index))
            return true;
    }
    return false;
}

bool lock_is_on(const Editor *editor, const Command *command) {
    (void)command;
    return selection_is_locked(editor);
}

void act_toggle_lock(Editor *editor) {
    const bool locks = !selection_is_locked(editor);
    g_autoptr(Indexes) roots = selection_roots(editor);
    for (guint i = 0; i < roots->len; i++)
        for (size_t index = INDEX_AT(roots, i); index != SCENE_NONE;
             index = locks ? SCENE_NONE : scene_parent(editor->scene, index))
            scene_edit_node(editor->scene, index)->locked = locks;
    if (locks)
        editor_notify(editor, "Locked · Right-click it to unlock");
}

void act_hide(Editor *editor) {
    g_autoptr(Indexes) roots = selection_roots(editor);
    for (guint i = 0; i < roots->len; i++)
        scene_edit_node(editor->scene, INDEX_AT(roots, i))->hidden = true;
    selection_set_one(editor, 0);
    editor_notify(editor, "Hidden · The layers panel shows it again");
}

/* Clears the node's flag wherever it is set, and selects those objects. */
static void clear_everywhere(Editor *editor, const Property *property) {
    g_autoptr(Indexes) cleared = indexes_new();
    for (size_t i = 0; i < scene_count(editor->scene); i++)
        if (property_get(property, scene_node(editor->scene, i)).flag) {
            property_set(property, scene_edit_node(editor->scene, i), (Value){.flag = false});
            g_array_append_val(cleared, i);
        }
    selection_take(editor, ids_of(editor->scene, cleared));
    if (cleared->len == 0)
        editor_notify(editor, "Nothing is %s", property->name);
}

void act_unlock_all(Editor *editor) {
    clear_everywhere(editor, &node_properties[NODE_LOCKED]);
}

void act_show_all(Editor *editor) {
    clear_everywhere(editor, &node_properties[NODE_HIDDEN]);
}
