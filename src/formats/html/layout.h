/* Where a part goes in the page. Stacks become flexbox, and pins become insets. */
#pragma once

#include "formats/html/plan.h"

/* Sets `is_fluid` of every Fate. */
void layout_find_fluid(Plan *plan);

/* Whether the object is a stack, and the browser lays it out. */
bool layout_flows(const Plan *plan, size_t index);

/* Whether the browser decides where it goes, or how large it is. */
bool layout_is_live(const Plan *plan, size_t index);

bool layout_is_item(const Plan *plan, size_t index); /* of such a stack */
bool layout_is_sticky(const Plan *plan, size_t index);

/* Whether its own words give it its size. */
bool layout_goes_by_words(const Plan *plan, size_t index);

/* Appends the declarations that place it in `around`, the box of what holds it. */
void css_place(GString *out, const Plan *plan, size_t index, Rect around);

/* Appends those of the element that holds a stack's children. */
void css_flow(GString *out, const Plan *plan, size_t index);
