/* The one place that sets up Pango, a paragraph at a time. Private to paint/.
 *
 * All text is laid out at one size, without hinting, and then scaled. So it breaks and spaces the
 * same at every zoom, and a family is looked up once, not once for each size. */
#pragma once

#include "paint/text.h"

#include <pango/pango.h>

enum { LAYOUT_FONT_SIZE = 16 };

/* A span, counted in bytes of its paragraph. */
typedef struct {
    guint start, end;
    Format format;
} ByteSpan;

/* With the text's style, all that decides how a paragraph is set. */
typedef struct {
    const char *text; /* with no terminator, and no line end */
    size_t length;
    bool right_to_left;
    const GArray *spans; /* of ByteSpan */
} ParagraphSource;

/* A laid-out paragraph, reference-counted. Its coordinates start at its own top left. */
typedef struct {
    PangoLayout *pango;
    GArray *glyphs;
    Size size;
    Rect ink;
    double longest_line;
    bool splits_word;
} Paragraph;

Paragraph *paragraph_new(const ParagraphSource *source, const TextStyle *style);
Paragraph *paragraph_ref(Paragraph *paragraph);
void paragraph_unref(void *paragraph);

/* Where lines go in the room that they have: 0 is the left, and 1 the right. */
double paragraph_alignment(const TextStyle *style, bool right_to_left);

/* The length of one Pango unit. */
double layout_unit(const TextStyle *style);
Rect layout_rect(PangoRectangle rect, const TextStyle *style);
