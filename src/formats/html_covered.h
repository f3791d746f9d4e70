/* A browser lays out a widget's words from its properties, where no sieve sees them. This finds
 * those that are covered. */
#pragma once

#include "formats/html_plan.h"

/* A clone of the widget without each text, option or cell that is wholly covered. One whose value
 * is asked for by name keeps them all. */
BoxDraw widget_without_covered_texts(const Plan *plan, size_t index);

typedef enum { COVERED_NOT, COVERED_PARTLY, COVERED_WHOLLY } Covered;

/* How much of a text that the object paints is covered. */
Covered text_coverage(const Plan *plan, size_t index, const char *text);
