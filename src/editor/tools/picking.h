/* What the pointer means. Points are on screen, and 0 is no object. */
#pragma once

#include "editor/editor.h"

/* The outermost group around what is hit, unless the user has gone into it or asks to go `deep`. */
Id pick_for_selection(const Editor *editor, Point point, bool deep);

/* The object under the point itself, not its group, even if it is locked or hollow. */
Id pick_for_inspection(const Editor *editor, Point point);

/* The unlocked object whose label is, or would be, about there. */
Id pick_label(const Editor *editor, Point point);

/* What a click means there in spite of a port's dot: a connector, or the object whose caption would
 * be there. */
Id pick_under_dot(const Editor *editor, Point point);

/* Which of the object's labels a double click there edits; -1 for none, as on a picture. */
int pick_label_part(const Editor *editor, size_t index, Point point);

/* The object whose caption would be at the point, or SCENE_NONE. */
size_t pick_for_caption(const Editor *editor, Point point);

/* The objects that a marquee over the document area takes. */
Indexes *pick_within(const Editor *editor, Rect area);
Indexes *pick_all(const Editor *editor);

/* The topmost frame that holds a document point, not counting those in `ignored` (or NULL). */
Id pick_frame(const Editor *editor, Point in_document, const Indexes *ignored);

enum { FRAME_TITLE_HEIGHT = 22 };

/* The name over a frame, by which it is picked. Nowhere for any other object. */
Rect frame_title_box(const Editor *editor, size_t index);
const char *frame_title(const Editor *editor, size_t index);
extern const TextStyle frame_title_style;
