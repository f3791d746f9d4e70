/* A text as a stack of paragraphs, so that a keystroke sets only one again. Private to paint/. */
#pragma once

#include "paint/text/paragraph.h"

typedef struct {
    const Paragraph *paragraph;
    size_t start, end; /* in the text, without the line end */
    bool right_to_left;
    Point origin;
} PlacedParagraph;

typedef struct {
    Size size;
    bool right_to_left;
    size_t count; /* never 0 */
    PlacedParagraph *at;
} Layout;

/* Lays the text out. The result is borrowed until the next call. The last one is kept, because
 * editing asks many questions of one text. */
const Layout *layout_for(const char *text, const TextStyle *style);

/* A string that is the same for two texts just when their layouts are. It is borrowed until the
 * next call. */
const char *layout_key(const char *text, const TextStyle *style);

/* Hashes a layout_key eight bytes at a time, since a long text is looked up many times at each
 * key. */
guint layout_key_hash(const void *key);
