/* Copying objects: within the drawing, and to the clipboard. */
#pragma once

#include "editor/clipboard/pasting.h"
#include "editor/editor.h"

/* Copies the selection, with whatever lies on its images. offering.h says what other programs
 * get. */
void copy_selection(Editor *editor);

/* Copies a PNG of the selection; or of everything, if the selection is empty or is only annotations
 * on a screenshot. */
void copy_as_png(Editor *editor);

/* What copy_selection put on the clipboard, with its crops reversible. NULL if the clipboard holds
 * something else. */
Drawing *copied_objects(const Editor *editor);

/* Duplicating and adding copies run within an open edit, and select what they add. */

void duplicate_selection(Editor *editor);
void duplicate_selection_by(Editor *editor, Point by);

/* Adds copies of all that is in `source`, around a document point. */
void add_copies_at(Editor *editor, Scene *source, Point center);

/* The middle of the view, in the document. */
Point room_center(const Editor *editor);

/* Like add_copies_at. But what was copied from a frame keeps its place within a frame that is
 * selected. */
void paste_into_selection(Editor *editor, Drawing *drawing, Point center);
