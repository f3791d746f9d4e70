/* Which characters a shaped text's glyphs stand for, for painters that keep text as text. The
 * canvas never asks, so this is worked out afresh and costs it nothing. */
#pragma once

#include "paint/image.h"
#include "paint/text.h"

/* Characters and glyphs that cannot be parted, such as a ligature or an accented letter. */
typedef struct {
    size_t length; /* in bytes of the run's text */
    const Glyph *glyphs;
    size_t glyph_count;
} RunCluster;

/* An unbroken stretch of one line, in one face, size, colour and direction. */
typedef struct {
    const char *text; /* in reading order, and with no character that XML or PDF forbids */
    const RunCluster *clusters; /* in reading order */
    size_t cluster_count;
    Face *face;
    double size;
    Color color; /* as a Glyph's */
    bool right_to_left;
    Point origin; /* the left end of its baseline */
    double width;
} TextRun;

typedef void (*RunVisitor)(void *data, const TextRun *run);

/* Visits each line's runs, left to right. They leave out withheld glyphs, what an ellipsis stands
 * for, and any space that is not between two things that they keep. On the UI thread. */
void text_visit_runs(const ShapedText *text, RunVisitor visit, void *data);

/* Gives each colour glyph that is not withheld to a painter's `image` method. Readers show such
 * glyphs blurred or in one colour, so their runs are written invisibly, under these. */
void text_paint_color_glyphs(const ShapedText *text, Point top_left,
                             void (*image)(void *self, Image *image, Rect box), void *self);

/* Appends the text with a stand-in for each character that XML or PDF forbids. */
void append_printable(GString *out, const char *text, size_t length);
