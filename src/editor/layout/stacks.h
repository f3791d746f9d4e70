/* Making stacks, and reordering them. What changes anything runs within an open edit. */
#pragma once

#include "editor/editor.h"

/* Wraps the selection in a stack that guesses its rules from where the objects are. A frame or a
 * component that is selected alone becomes a stack itself. */
void stack_selection(Editor *editor);
bool can_stack(const Editor *editor);

/* Whether the selection can be put into a new container. */
bool can_wrap(const Editor *editor);

/* Sets the container's direction. If it had none, its children are first put in the order in which
 * they are seen, and its gap and padding are guessed. */
void stack_set_direction(Scene *scene, Id id, FlowDirection direction);

/* Moves the selection one place along its stack. Returns false if it is in none. */
bool stack_nudge(Editor *editor, Point way);

/* Which container takes the objects `moved` if they are dropped at the point; 0 is the canvas. Near
 * the edge of something in a stack, that is the stack. */
Id stack_aware_frame(const Editor *editor, Point at, const Indexes *moved);

/* Marks where in that container they would go, if it is a stack. */
void stack_paint_marker(const Editor *editor, Id id, Point at, const Indexes *moved,
                        DynPainter painter);
