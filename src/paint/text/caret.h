/* Where things are in a laid-out text, for editing it. Positions are byte offsets, always between
 * grapheme clusters; coordinates are those of the ShapedText. */
#pragma once

#include "paint/text.h"

typedef enum {
    CARET_LEFT, /* by a cluster, as seen on the screen */
    CARET_RIGHT,
    CARET_WORD_LEFT,
    CARET_WORD_RIGHT,
    CARET_BACK, /* by a cluster, in reading order */
    CARET_FORWARD,
    CARET_BACKSPACE, /* as CARET_BACK, but by a character in scripts that are erased so */
    CARET_WORD_BACK,
    CARET_WORD_FORWARD,
    CARET_LINE_START,
    CARET_LINE_END,
} CaretMove;

size_t caret_move(const char *text, const TextStyle *style, size_t from, CaretMove move);
size_t caret_at(const char *text, const TextStyle *style, Point point);

/* The caret's box at a position: as tall as the line, with no width. */
Rect caret_rect(const char *text, const TextStyle *style, size_t position);

/* The word, or the run between two words, that holds `position`. */
void caret_word(const char *text, const TextStyle *style, size_t position, size_t *start,
                size_t *end);

/* The Rects that cover a range. Mixed directions give several to a line. */
GArray *caret_range_rects(const char *text, const TextStyle *style, size_t start, size_t end);
