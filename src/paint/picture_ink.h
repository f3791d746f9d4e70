/* What kinds of ink a picture has, and where, for finding what hides what without painting. */
#pragma once

#include "paint/picture.h"

typedef enum {
    INK_LINES = 1 << 0,  /* thin strokes, and fills as small as an arrow's head */
    INK_AREAS = 1 << 1,  /* any other shape, and scribbles */
    INK_GLYPHS = 1 << 2, /* which hide nothing */
    INK_PIXELS = 1 << 3,
    INK_BROAD = INK_AREAS | INK_PIXELS,
    INK_COVERING = INK_LINES | INK_BROAD,
} InkKinds;

typedef struct {
    InkKinds kinds;
    size_t nodes;         /* of its paths, by which the cost of picture_reaches grows */
    double strongest;     /* the most opaque of its colours, from 0 to 1 */
    double faintest_text; /* the least opaque of its glyphs; 1 if it has none */
    bool has_wash;        /* it fills a box or an ellipse */
    bool is_plain;        /* it has only boxes and ellipses */
    bool has_clip;
} InkSurvey;

InkSurvey picture_survey(const Picture *picture);

/* Visits each text of the picture, in the order of painting. */
void picture_visit_texts(const Picture *picture, void (*visit)(void *data, const ShapedText *text),
                         void *data);

/* The first image that the picture paints, borrowed, and in `box` where; NULL if it has none. */
const Image *picture_first_image(const Picture *picture, Rect *box);

/* Whether the picture may have ink of those kinds in the area. */
bool picture_reaches(const Picture *picture, InkKinds kinds, Rect area);

/* Finds areas that hold all its covering ink, once it is placed, and gives their number. They
 * follow a long slanting line far more closely than its bounds do. */
enum { PICTURE_MOST_SLABS = 32 };
size_t picture_slabs(const Picture *picture, Transform place, Rect slabs[PICTURE_MOST_SLABS]);

/* Whether the two fill and stroke the same paths. */
bool picture_shapes_equal(const Picture *a, const Picture *b);
