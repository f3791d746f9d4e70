/* The property panel's Formulas section: the bindings of the one selected object. */
#pragma once

#include "ui/kit/builder.h"

/* The names of the object's properties that are bound, other than to a named colour; borrowed. */
GPtrArray *formulas_of(const Scene *scene, size_t index);

/* The two rows of the one at that position: the property, and then its formula. */
void binding_row(Ui *ui, size_t position, bool is_formula, Rect box);

void binding_adder(Ui *ui, Rect box);
