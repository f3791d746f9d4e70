/* Breaks a paragraph of HTML into lines. */
#pragma once

#include "paint/geometry.h"
#include "svg/style.h"

/* A run of text, or the background and border of a box or a run. */
typedef struct {
    const Style *style;
    Rect box;
    char *text;      /* NULL for a background */
    double baseline; /* below the top of the box */
} Mark;

GArray *marks_new(void);

typedef struct {
    const Style *block; /* the style of the enclosing block */
    GString *text;
    GArray *spans;
} Paragraph;

Paragraph paragraph_new(const Style *block);
void paragraph_finish(Paragraph *paragraph);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Paragraph, paragraph_finish)

/* Appends text, collapsing white space unless the style keeps it. The style is borrowed. */
void paragraph_add(Paragraph *paragraph, const Style *style, const char *text);
void paragraph_add_break(Paragraph *paragraph, const Style *style);

/* Lays the paragraph out below `top`, into `marks` unless that is NULL, and empties it. Returns the
 * size that it needs, which is the whole width if it wraps. */
Size paragraph_flush(Paragraph *paragraph, double top, double width, GArray *marks);

/* The fraction of the spare room that goes before content with this alignment, which may be
 * NULL. */
double share_before(const char *alignment);
