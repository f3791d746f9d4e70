/* Copying objects: within the drawing, and to the clipboard. */
#pragma once

#include "editor/clipboard/pasting.h"
#include "editor/editor.h"

/* With whatever lies on its images. See offering.h for what other programs get. */
void copy_selection(Editor *editor);

/* Of the selection; or of everything, if that is empty or only marks on a screenshot. */
void copy_as_png(Editor *editor);

/* What copy_selection put on the clipboard, with its crops reversible. NULL if the clipboard holds
 * something else. */
Drawing *copied_objects(const Editor *editor);

/* These run within an open edit, and select what they add. */

void duplicate_selection(Editor *editor);
void duplicate_selection_by(Editor *editor, Point by);

/* Copies of all that is in `source`, around a document point. */
void add_copies_at(Editor *editor, Scene *source, Point center);

/* The middle of the view, in the document. */
Point room_center(const Editor *editor);
