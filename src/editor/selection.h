/* What is selected. */
#pragma once

#include "editor/editor.h"

GArray *ids_new(void);
GArray *ids_of(const Scene *scene, const Indexes *indexes);

/* Takes the array of Id. */
void selection_take(Editor *editor, GArray *ids);

void selection_finish(Editor *editor);

/* 0 selects nothing. */
void selection_set_one(Editor *editor, Id id);
void selection_toggle(Editor *editor, Id id);
bool selection_has(const Editor *editor, Id id);

/* SCENE_NONE if nothing is selected; selection_only also if more than one object is. */
size_t selection_first(const Editor *editor);
size_t selection_only(const Editor *editor);

/* The objects with those Ids, less any that is gone or is inside another of them. */
Indexes *roots_among(const Scene *scene, const GArray *ids);
Indexes *selection_roots(const Editor *editor);

/* With all their descendants. */
Indexes *selection_subtrees(const Editor *editor);
Indexes *subtrees_of(const Scene *scene, const Indexes *roots);

/* The Annotations (scene/images/annotations.h) of the selected images, borrowed. Beginning an edit
 * finds them, and committing it carries them. */
const GArray *selection_annotations(const Editor *editor);
void selection_carry_annotations(Editor *editor);

/* The selection's roots, and those annotations. */
Indexes *selection_annotated(const Editor *editor);

/* Nowhere if nothing is selected. */
Rect selection_bounds(const Editor *editor);

/* Until the scene next changes, those are its bounds, and it is not locked. */
void selection_assume_dragged_to(Editor *editor, Rect bounds);

/* It or an ancestor is. */
bool object_is_locked(const Scene *scene, size_t index);
bool selection_is_locked(const Editor *editor);

bool is_attached_connector(const Scene *scene, size_t index);
