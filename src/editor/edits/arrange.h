/* Changes to the order and nesting of objects. Each runs within an open edit. */
#pragma once

#include "editor/editor.h"

/* Adds the entry on top of the other children of `parent` (0: the canvas). Returns its index. */
size_t arrange_add(Scene *scene, Entry entry, Id parent);

/* Moves the subtrees under `parent` (0: the canvas), to just before the object that is now at
 * `before`. Returns false, having changed nothing, if one would hold itself or nest too deep. */
bool arrange_relocate(Scene *scene, const Indexes *roots, Id parent, size_t before);

/* Makes the frame (0: the canvas) the parent of those selected objects that can change theirs. */
void arrange_into_frame(Editor *editor, Id frame);

/* Names a new frame, and makes it the parent of what lies within it. */
void arrange_adopt_enclosed(Editor *editor, size_t frame);

void arrange_remove_selection(Editor *editor);
void arrange_group(Editor *editor);
void arrange_ungroup(Editor *editor);

typedef enum { TO_BACK, BACKWARD, FORWARD, TO_FRONT } Restack;

void arrange_restack(Editor *editor, Restack how);
