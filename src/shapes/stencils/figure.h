/* A figure: a definition fitted to an object's box, and labelled as the object's Shape says. */
#pragma once

#include "shapes/shape.h"
#include "shapes/stencils/definition.h"

typedef struct {
    const Definition *definition;
    const Shape *shape;
    const DrawContext *context;
} Figure;

/* One of the definition's paths, in the object's coordinates and not yet flipped. */
Path figure_path(Figure figure, const Path *path);

/* The first `outline` part or, without one, the first part. */
Path figure_outline(Figure figure);

LabelLayout figure_layout(Figure figure);

/* A port that leads down is moved below the caption, so that no arrow runs through that. */
size_t figure_ports(Figure figure, Port *ports);
