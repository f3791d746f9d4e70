/* What lines, arrows and ink have in common: points and a stroke. Each one's struct starts with a
 * Polyline. */
#pragma once

#include "shapes/shape.h"

typedef struct {
    const Points *points;
    double stroke_width;
    Color stroke;
    int dash;
    bool halo;
} Polyline;

/* clang-format off */
#define POLYLINE_PROPERTIES                                         \
    {PROPERTY(Polyline, points, PROPERTY_POINTS, const Points *)},  \
    {STROKE(Polyline, COLOR_INK)},                                  \
    {STROKE_WIDTH(Polyline)},                                       \
    {CHOICE(Polyline, dash, dash_names)},                           \
    {HALO(Polyline)}
/* clang-format on */

void polyline_drop(void *self);
Path polyline_outline(const void *self, const DrawContext *context);
Rect polyline_bounds(const void *self, const DrawContext *context);

/* The line that a hand meant by the points: its corners are rounded off. */
Path polyline_freehand(const void *self, const DrawContext *context);

/* A method that strokes polyline_freehand. */
void polyline_draw_freehand(const void *self, const DrawContext *context, DynPainter painter);

/* Gives a new polyline two points, across its box. */
void polyline_furnish(void *self);
void polyline_furnish_mark(void *self, double scale);

Stroke polyline_stroke(const Polyline *polyline);
Stroke polyline_halo(const Polyline *polyline);

/* How far its stroke and halo reach from its path. */
double polyline_reach(const Polyline *polyline);
