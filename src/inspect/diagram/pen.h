/* Adds boxes, texts and attached arrows to a scene, each in front of the last. */
#pragma once

#include "scene/scene.h"

typedef struct {
    Scene *scene;
    double scale; /* of every length that it is given */
    Id group;     /* that what it adds goes into, or 0 */
} Pen;

/* The colours of one kind of box. */
typedef struct {
    Color fill, line, text;
} Tint;

#define PEN_MONO ((TextStyle){.font = FONT_MONO, .size = 11})
#define PEN_NOTE ((TextStyle){.size = 11.5})
#define PEN_TITLE ((TextStyle){.size = 12, .weight = WEIGHT_BOLD})

/* Groups nest. */
void pen_begin_group(Pen *pen, const char *name);
void pen_end_group(Pen *pen);

/* The label is in PEN_MONO, and is cut short to fit. */
Id pen_box(const Pen *pen, Rect box, double radius, Tint tint, Dash dash, const char *label);

/* How wide a box must be for the label. */
double pen_box_width(const char *label);

/* One line, midway down `room` and cut short to fit it. Returns the x where it ends. */
double pen_line(const Pen *pen, Rect room, TextStyle style, Color color, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

/* Wrapped text, in PEN_NOTE. Returns its height. */
double pen_paragraph(const Pen *pen, Point at, double width, Color color, const char *text);
double pen_paragraph_height(double width, const char *text);

/* Where an arrow meets a box, as fractions of it. An aim near a side picks that side. */
typedef struct {
    Id box;
    Point aim;
} PenEnd;

/* An elbow arrow. It has no points until the scene is resolved. */
void pen_arrow(const Pen *pen, PenEnd from, PenEnd to, Color color, Dash dash);
