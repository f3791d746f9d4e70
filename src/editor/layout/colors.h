/* Named colours, which are variables that hold one, and changing a colour wherever it is used. What
 * changes anything runs within an open edit. */
#pragma once

#include "editor/editor.h"

typedef struct {
    Symbol name; /* 0 for a colour that is only a value */
    Color color;
} Swatch;

#define SWATCH_AT(swatches, i) g_array_index(swatches, Swatch, i)

static inline bool swatches_match(Swatch a, Swatch b) {
    return a.name == b.name && (a.name || a.color == b.color);
}

/* The accent, whether or not it has a variable yet, and then the drawing's other named colours. */
GArray *named_colors(const Scene *scene);

/* The Swatches that the objects use: the named, and then the rest, most used first. */
GArray *colors_used_by(const Scene *scene, const Indexes *objects);

/* The named colour that the property is bound to; 0 if it is bound to none. */
Symbol bound_color_name(const Scene *scene, size_t index, const Property *property);

/* Binds that property of the selection to the named colour; with no name, frees it. */
void selection_bind_color(Editor *editor, const Property *like, Symbol name);

/* Gives a named colour another value. One that has no name is replaced within the selection, by
 * `to`, which may have one. */
void recolor(Editor *editor, Swatch from, Swatch to);

/* Adds a named colour, and returns the name that it was given. */
Symbol named_color_add(Scene *scene, Color color);
