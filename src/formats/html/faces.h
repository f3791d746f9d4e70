/* A widget's faces: its own drawing in each state that a page can put it in. The script chooses
 * among those of its values, and the style sheet among those of hover, press and focus. */
#pragma once

#include "formats/html/markup.h"
#include "object/widget.h"

typedef struct {
    const Markup *markup;
    size_t index;
    DynWidget widget; /* a copy, which writing its faces changes */
    DrawContext context;
    const char *label; /* the text that the page lays out itself; NULL: all of it */
} Faces;

/* Writes one face, for a widget whose value shows only in its text. */
void faces_put_one(const Faces *faces);

/* Writes two faces: off, then on. */
void faces_put_flag(const Faces *faces);

/* Writes a face for each option, after one for no choice if that is how it starts. */
void faces_put_options(const Faces *faces);

/* Writes faces evenly from the range's `min` to its `max`. */
void faces_put_range(const Faces *faces);
