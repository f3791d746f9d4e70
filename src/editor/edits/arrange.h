/* Changes to the order and nesting of objects. Each runs within an open edit. */
#pragma once

#include "editor/editor.h"

/* Adds the entry on top of the other children of `parent` (0: the canvas). Returns its index. */
size_t arrange_add(Scene *scene, Entry entry, Id parent);

/* Moves the subtrees under `parent` (0: the canvas), to just before the object that is now at
 * `before`. Returns false, having changed nothing, if one would hold itself, nest too deep, or
 * enter or leave an instance. */
bool arrange_relocate(Scene *scene, const Indexes *roots, Id parent, size_t before);

/* Makes the frame (0: the canvas) the parent of those selected objects that can change theirs. */
void arrange_into_frame(Editor *editor, Id frame);

/* As arrange_into_frame, for some of the selection's roots. */
void arrange_roots_into(Editor *editor, const Indexes *roots, Id frame);

/* As arrange_roots_into, with the point that decides their place in a stack. */
void arrange_roots_at(Editor *editor, const Indexes *roots, Id frame, Point at);

/* Moves a new object to that point in its parent's order, if its parent is a stack. */
void arrange_place_in_stack(Scene *scene, Id id, Point at);

/* The children of `parent` (0: the canvas). */
Indexes *children_of(const Scene *scene, Id parent);

/* A copy in an instance cannot be moved in the tree. */
bool are_any_copies(const Scene *scene, const Indexes *objects);
bool selection_has_no_copies(const Editor *editor);

/* Whether the object is shallow enough in the tree to be given children. */
bool arrange_has_room_under(const Scene *scene, size_t index);

/* Makes a new frame or zone the parent of those of its siblings that lie within it. A frame also
 * gets a name. */
void arrange_adopt_enclosed(Editor *editor, size_t frame);

void arrange_remove_selection(Editor *editor);

/* Takes the container, adds it as the parent of the selection, and selects it. */
void arrange_wrap(Editor *editor, Entry container);

void arrange_group(Editor *editor);

/* Removes the selected groups, zones and stacks, and selects what they held. */
void arrange_ungroup(Editor *editor);
bool can_ungroup_object(const Scene *scene, size_t index);

typedef enum { TO_BACK, BACKWARD, FORWARD, TO_FRONT } Restack;

void arrange_restack(Editor *editor, Restack how);
