/* The commands for components. Each that changes anything runs within an open edit. */
#pragma once

#include "editor/editor.h"

/* Makes the selection a master, where it stands. */
void component_make(Editor *editor);
bool can_make_component(const Editor *editor);

void selection_detach(Editor *editor);
bool can_detach(const Editor *editor);

/* Drops every override of the selection and of what it holds, or only those of one property of the
 * selection itself. */
void selection_reset_overrides(Editor *editor);
void selection_reset_override(Editor *editor, const char *name);
bool can_reset_overrides(const Editor *editor);

/* Whether a selected object overrides the property. */
bool selection_overrides(const Editor *editor, const char *name);

/* Selects what the selected object copies, and brings it into view. A hidden master is first shown,
 * beside the drawing. */
void selection_go_to_master(Editor *editor);
bool can_go_to_master(const Editor *editor);

/* What lists call the master; borrowed. */
const char *master_title(const Scene *scene, size_t master);

/* The masters that the one selected instance can be given. */
Indexes *masters_to_swap_in(const Editor *editor);
