/* Find and replace, in the labels of all objects that are shown, but never in a password. */
#pragma once

#include "editor/editor.h"

typedef struct Finder Finder;

/* The editor is borrowed. */
Finder *finder_new(Editor *editor);
void finder_free(Finder *finder);

/* Searches again if the drawing has changed. Call it before any other finder_ function. */
void finder_refresh(Finder *finder);

const char *finder_query(const Finder *finder);

/* Sets what to find. Letter case does not matter, nor how accents are encoded. */
void finder_set_query(Finder *finder, const char *query);

size_t finder_count(const Finder *finder);

/* The position of the current match, from 0. */
size_t finder_current(const Finder *finder);

/* Moves to the next or the previous match, wrapping round at either end. */
void finder_step(Finder *finder, bool backward);

/* Selects the current match's object, and pans unless the match is within `room` on screen. */
void finder_reveal(const Finder *finder, Rect room);

/* Replacing is one undo step, and leaves locked objects alone. finder_replace then goes on to the
 * next match. */
void finder_replace(Finder *finder, const char *replacement);
void finder_replace_all(Finder *finder, const char *replacement);

typedef struct {
    Rect box; /* in its object's coordinates */
    Transform to_screen;
    bool is_current;
} Highlight;

/* A borrowed array of Highlight, for the matches in view. */
const GArray *finder_highlights(Finder *finder);
