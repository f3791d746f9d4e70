/* Whether a shape is covered, and what is left of a text when all that is covered is taken out. */
#pragma once

#include "paint/culling/mask.h"

/* A closure that covers the points of a mask at which nothing of the subject can be seen. */
typedef struct {
    const void *data;
    void (*paint)(const void *data, Mask *mask);
    double fading; /* of the subject, as a Mask's */
    bool is_for_shape;
} Cover;

/* How closely a mask's points lie, in a unit of the drawing, unless fine detail wants more. */
#define POINTS_PER_UNIT 2.0

/* A painted mask of `cells`, a whole rectangle of the grid that `from_grid` puts in the drawing. */
Mask cover_mask(Cover cover, Rect cells, Transform from_grid);

/* In each function below, `place` maps the other arguments' coordinates to the drawing's. */

/* A painted mask over an area that is not empty, with fewer points to a unit if it is large. */
Mask cover_mask_over(Cover cover, Rect area, Transform place);

bool area_is_uncovered(Rect area, Transform place, Cover cover);

/* `stroke` is NULL for a fill. Nothing can be seen outside `limit`, which is in the drawing. */
bool shape_is_uncovered(const Path *path, const Stroke *stroke, Rect limit, Transform place,
                        Cover cover);

/* The text with its covered or faint glyphs withheld, and the bounds of the rest. NULL if none is
 * left. */
ShapedText *uncovered_text(const ShapedText *text, Point top_left, Color color, Transform place,
                           Cover cover);
