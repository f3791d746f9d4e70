/* Text, shaped by Pango into placed glyphs that any thread can paint. Call from the UI thread, or
 * from one that it is waiting for: the font map and the caches are shared, and have no locks. */
#pragma once

#include "paint/geometry.h"
#include "paint/spans.h"

#include <stdint.h>

#define FONT_DEFAULT "Inter"
#define FONT_MONO "monospace"

enum { WEIGHT_NORMAL = 400, WEIGHT_MEDIUM = 500, WEIGHT_BOLD = 600 };

/* ALIGN_START is the left, or the right in a right-to-left paragraph. */
typedef enum { ALIGN_START, ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } TextAlign;

typedef enum {
    TEXT_FREE,     /* lines break only where the text says */
    TEXT_WRAP,     /* they also break at `width` */
    TEXT_ONE_LINE, /* they never break */
    TEXT_ELLIPSIS, /* one line, cut short at `width` */
} TextFit;

typedef struct {
    const char *font; /* NULL: FONT_DEFAULT */
    double size;
    int weight; /* 0: WEIGHT_NORMAL */
    bool italic;
    TextAlign align;
    TextFit fit;
    double width;
    const Spans *spans; /* borrowed */
    CharRange preedit;  /* characters that the spans do not count */
    double line_height; /* as a multiple of the size; 0: the font's own */
} TextStyle;

typedef struct Face Face;

#define GROWTH_STEP 0.05

typedef struct {
    Face *face;
    uint16_t index;
    bool is_withheld; /* it cannot be seen, so neither it nor its characters are painted */
    int8_t growth;    /* by how many GROWTH_STEPs it is larger than the text's size */
    float x, y;       /* of its origin on the baseline */
    Color color;      /* none: that which the text is painted in */
} Glyph;

/* Placed glyphs, immutable and reference-counted. Coordinates start at the top left of the first
 * line's box. After the glyphs comes what they were made from, in the same block. */
typedef struct {
    Size size;
    Rect bounds; /* the box and any ink outside it */
    double font_size;
    bool right_to_left;
    bool splits_word;   /* wrapping had to break a line within a word */
    float longest_line; /* which may be less than the width that it wraps at */
    size_t count;
    Glyph glyphs[];
} ShapedText;

static inline double glyph_size(const ShapedText *text, const Glyph *glyph) {
    return text->font_size * (1 + glyph->growth * GROWTH_STEP);
}

/* The size of the text, or of its largest span if that is more. */
double shaped_text_largest_size(const ShapedText *text);

/* Starts reading the system's font list in the background, so that the first text waits less. */
void text_warm_up(void);

/* Shapes `text`, which must be valid UTF-8. The caller unrefs the result. */
ShapedText *text_shape(const char *text, const TextStyle *style);
ShapedText *shaped_text_ref(const ShapedText *text);
void shaped_text_unref(ShapedText *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ShapedText, shaped_text_unref)

/* A copy, for the caller to change before sharing it. */
ShapedText *shaped_text_copy(const ShapedText *text);

/* The text and style that were shaped, borrowed from `text`. */
const char *shaped_text_source(const ShapedText *text, TextStyle *style);

Size text_size(const char *text, const TextStyle *style);

/* A size that the shaped text will not exceed, found without shaping it.
 * Returns false for text that only shaping can measure. */
bool text_size_limit(const char *text, const TextStyle *style, Size *limit);
