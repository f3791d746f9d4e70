/* A Picture is recorded painting: immutable, reference-counted, and independent of zoom. It is
 * recorded on the UI thread and can be replayed on any thread, by several at once, so neither Pango
 * nor the scene needs a lock. */
#pragma once

#include "paint/painter.h"

typedef struct Picture Picture;

/* A Painter that keeps what it is given. */
BoxPainter recorder_new(void);

/* Consumes the recorder, and returns what it recorded, for the caller to unref. */
Picture *recorder_finish(BoxPainter *recorder);

Picture *picture_ref(Picture *picture);
void picture_unref(Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_unref)

void picture_replay(const Picture *picture, DynPainter painter);

/* Encloses all the ink; nowhere if there is none. */
Rect picture_bounds(const Picture *picture);

/* Whether there is ink within `reach` of the point. Text counts as its whole box. */
bool picture_hit(const Picture *picture, Point point, double reach);

/* Finds areas outside which a picture's shapes and images have no ink, and gives their number. An
 * outline has one for each side, so that what is within it need not be tested. */
enum { PICTURE_MOST_COVERS = 4 };
size_t picture_covers(const Picture *picture, Rect areas[PICTURE_MOST_COVERS]);

/* A box or an ellipse that the picture fills with an opaque colour, borrowed; NULL if none is
 * known. */
const Path *picture_opaque_body(const Picture *picture);

/* Whether its look depends on what it is painted over, so that it cannot be painted apart. */
bool picture_blends(const Picture *picture);

bool picture_equal(const Picture *a, const Picture *b);

/* Appends to `rects` areas outside which the two pictures paint the same. */
void picture_difference(const Picture *a, const Picture *b, GArray *rects);
