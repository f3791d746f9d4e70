/* Bold, italic, size and colour within one text. */
#pragma once

#include "paint/color.h"

#include <glib.h>

typedef enum { EMPHASIS_INHERITED, EMPHASIS_ON, EMPHASIS_OFF } Emphasis;

/* How some characters differ from the text that they are in. All zero: they do not. */
typedef struct {
    Emphasis bold, italic;
    Color color;           /* none: the text's */
    uint32_t unknown_keys; /* the Symbol of JSON that another version wrote */
    float scale;           /* its size, as a multiple of the text's; 0: the text's */
} Format;

#define LEAST_SPAN_SCALE 0.25
#define MOST_SPAN_SCALE 6

typedef enum { FORMAT_BOLD, FORMAT_ITALIC, FORMAT_COLOR, FORMAT_SIZE } FormatPart;

/* Counted in characters, from `start` up to but not including `end`. */
typedef struct {
    uint32_t start, end;
} CharRange;

typedef struct {
    CharRange range;
    Format format;
} TextSpan;

/* A shared block (trait/shared.h) of spans that are in order and do not overlap; NULL has none.
 * Functions that return one give the caller a reference. */
typedef struct {
    size_t count;
    TextSpan at[];
} Spans;

bool emphasis_is_on(Emphasis emphasis, bool inherited);
Emphasis emphasis_toggled(Emphasis emphasis, bool inherited);

/* The next usual scale above or below `scale`, or that itself if there is none. */
float scale_stepped(float scale, bool is_larger);

/* `format`, with one part taken from `source`. */
Format format_with(Format format, FormatPart part, Format source);

/* The characters between two byte offsets. */
CharRange char_range(const char *text, size_t start, size_t end);

Format spans_format_at(const Spans *spans, uint32_t position);

/* The format of a range that is not empty. Parts in which its characters differ are inherited. */
Format spans_common_format(const Spans *spans, CharRange range);

const Spans *spans_restyled(const Spans *spans, CharRange range, FormatPart part, Format source);

/* The spans cut to a text of `length` characters, with no span that says nothing or repeats its
 * neighbour. */
const Spans *spans_tidied(const Spans *spans, uint32_t length);

/* The spans of `after`, which is taken to be `before` with one stretch replaced. */
const Spans *spans_carried_over(const Spans *spans, const char *before, const char *after);

/* Makes a new text from an old one, front to back, and brings the spans along. */
typedef struct {
    GString *text;
    const char *rest; /* of the old text */
    const Spans *old_spans;
    uint32_t read, written; /* in characters */
    GArray *spans;
} Rewrite;

/* Starts a rewrite, which borrows the text and the spans until it is finished. */
Rewrite rewrite_start(const char *text, const Spans *spans);

/* Keep or replace the old text up to `end`. A NULL format means that of the first replaced
 * character. */
void rewrite_keep(Rewrite *rewrite, const char *end);
void rewrite_replace(Rewrite *rewrite, const char *end, const char *text, const Format *format);

/* Keeps the rest of the old text, and returns the new one for the caller to free. */
char *rewrite_finish(Rewrite *rewrite, const Spans **spans);
