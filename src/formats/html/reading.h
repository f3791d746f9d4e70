/* What can be read of each text that an object paints, in any of its states. */
#pragma once

#include "formats/html/plan.h"

typedef struct {
    char *words;     /* those that can be seen, with the gaps between them */
    size_t glyphs;   /* how many glyphs those words have */
    unsigned state;  /* the first state that painted it, from 0 */
    bool is_covered; /* in part, at least */
} Passage;

typedef struct {
    const Plan *plan;
    size_t index;
    GHashTable *passages; /* by the text that was painted */
    bool shows_nothing;   /* the page has no face for the object */
    bool has_covered;
    unsigned states; /* how many were added */
} Reading;

Reading reading_new(const Plan *plan, size_t index);
void reading_finish(Reading *reading);

/* Adds a state, by painting `object` in the place of the reading's own. A text of the first state
 * is judged there, and any other where most of it shows. What an object itself clips away can be
 * scrolled to, so it does not count as covered. */
void reading_add(Reading *reading, DynDraw object);

/* What can be read of the text, borrowed; NULL if no state that was added paints it. */
const Passage *reading_find(const Reading *reading, const char *text);
