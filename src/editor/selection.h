/* What is selected. */
#pragma once

#include "editor/editor.h"
#include "scene/children.h"

GArray *ids_new(void);
GArray *ids_of(const Scene *scene, const Indexes *indexes);

/* Replaces the selection with an array of Id, which it takes. */
void selection_take(Editor *editor, GArray *ids);

void selection_finish(Editor *editor);

/* Selects only that object; 0 selects nothing. */
void selection_set_one(Editor *editor, Id id);
void selection_toggle(Editor *editor, Id id);
bool selection_has(const Editor *editor, Id id);

/* The index of the first, or the only, selected object; SCENE_NONE if there is none such. */
size_t selection_first(const Editor *editor);
size_t selection_only(const Editor *editor);

/* The objects with those Ids, less any that is gone or is inside another of them. */
Indexes *roots_among(const Scene *scene, const GArray *ids);
Indexes *selection_roots(const Editor *editor);

/* The selection's roots with all their descendants, for the caller to free. */
Indexes *selection_subtrees(const Editor *editor);

/* The Annotations (scene/images/annotations.h) of the selected images, borrowed. Beginning an edit
 * finds them, and committing it carries them. */
const GArray *selection_annotations(const Editor *editor);

/* The selection's roots, with the annotations of its images. */
Indexes *selection_annotated(const Editor *editor);

/* The box around the selection; nowhere if nothing is selected. */
Rect selection_bounds(const Editor *editor);

/* Caches `bounds` as the selection's, and that it is not locked, until the scene next changes. */
void selection_assume_dragged_to(Editor *editor, Rect bounds);

/* Whether the object or an ancestor is locked. */
bool object_is_locked(const Scene *scene, size_t index);
bool selection_is_locked(const Editor *editor);
