/* The functions that the command table names, where no other file has one of the right shape.
 * Only the table calls them. */
#pragma once

#include "editor/commands/commands.h"

typedef void Action(Editor *editor);
typedef void ActionWith(Editor *editor, const Command *command);
typedef bool Condition(const Editor *editor);
typedef bool Switch(const Editor *editor, const Command *command);

/* On the drawing: edit_actions.c. */
Action act_undo, act_redo, act_cut, act_select_all, act_edit_label, act_rotate;
Action act_toggle_lock, act_hide, act_unlock_all, act_show_all;
ActionWith act_toggle_flag, act_nudge, act_add_neighbour, act_restack, act_flip, act_align,
    act_distribute, act_equalize;
Condition can_undo, can_redo, can_ungroup, can_paste_style, has_two_selected, has_three_selected;
Switch lock_is_on;

/* On the tool, the view and the mode: view_actions.c. */
Action act_keep_tool, act_escape, act_find, act_fit_all, act_fit_selection;
Condition is_playing, can_go_back;
Action act_go_back, act_reset;
Action act_toggle_play, act_toggle_overlay, act_toggle_layers, act_toggle_variables,
    act_copy_inspection;
ActionWith act_pick_tool, act_show_popover, act_zoom, act_toggle_setting, act_choose_color;
Switch tool_is_picked, tool_is_kept, overlay_is_on, layers_are_on, variables_are_on, setting_is_on;

/* In place of the pointer: key_actions.c. */
Action act_add_or_edit, act_point_by_keys, act_select_parent;
Condition can_select_parent;
ActionWith act_select_next;
Switch keys_are_pointing;

/* On the selected image: markup.c. */
Action act_crop, act_reset_crop, act_clear_redactions;
Condition can_crop, can_reset_crop, can_clear_redactions;

/* On the selected arrows: tools/legs.c. */
Action act_reset_route;
Condition can_reset_route;

/* On the inspected object: copy_diagram.c. */
Action act_copy_diagram;
Condition can_copy_diagram;

/* On the catalog: reload_plugins.c. */
Action act_reload_plugins;
