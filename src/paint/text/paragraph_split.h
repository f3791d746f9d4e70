/* Where a long paragraph can be cut into pieces that Pango sets as it would the whole. A cut is a
 * space, which neither piece keeps. Private to paint/. */
#pragma once

#include "paint/text/paragraph.h"

/* Each takes a paragraph's text and direction, and gives the offset of a cut, or 0 for none. */

/* One in the second half of the first `reach` bytes, which the text is longer than. It is chosen by
 * the words there, so that it stays with them when the text before them changes. */
size_t split_by_content(const char *text, size_t reach, bool right_to_left);

/* The last one at which a line of the paragraph ends. */
size_t split_at_line_end(const Paragraph *paragraph, bool right_to_left);

/* An embedding, an override or an isolate would lose its hold at a cut. */
bool has_direction_controls(const char *text, size_t length);
