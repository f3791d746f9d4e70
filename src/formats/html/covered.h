/* A browser lays out a widget's words from its properties, where no culling painter sees them. So a
 * page is written from clones that have only what can be seen. */
#pragma once

#include "formats/html/plan.h"

/* The label of `object`, were it in the place of the one at `index`; its text is empty if it has
 * none. */
LabelLayout layout_of(const Plan *plan, size_t index, DynDraw object);

/* A clone with only the words that can be seen of each text, option and cell. One that is out of
 * view keeps what scrolling or choosing would show. A value that is quoted is kept whole. */
BoxDraw object_as_seen(const Plan *plan, size_t index);

/* Like object_as_seen, after a step has set the object's label to `label`. */
BoxDraw relabelled_as_seen(const Plan *plan, size_t index, Scalar label);

/* What the widget's clone has in place of one of its values; any other text comes back as it is.
 * For the caller to free. */
char *value_as_seen(const Plan *plan, size_t index, const char *value);

bool has_covered_text(const Plan *plan, size_t index);
