/* The overlay's decorations: an outline and a tag for the objects in view. */
#pragma once

#include "ui/kit/builder.h"

typedef struct {
    size_t index; /* of its object */
    Rect box;     /* on screen */
    const char *text;
    Color color;
} Tag;

/* A GArray of the drawing's Tags. No two overlap. */
GArray *overlay_tags(const Editor *editor);

/* The drawing's outlines and tags, on screen. */
void overlay_paint_tags(const Editor *editor, DynPainter painter);

/* Paints the tags of the app's own controls, if the overlay is looking at those. */
void overlay_paint_control_tags(const Ui *ui, DynPainter painter);
