/* Picks another definition (PURPOSE_DEFINITION_NAME): from a list, or by searching a library. */
#pragma once

#include "ui/kit/builder.h"
#include "ui/properties/summary.h"

/* Whether it takes a second line, for pictures of others like the present one. */
bool definition_control_is_tall(const Property *property);

void definition_control(Ui *ui, Id key, const Finding *finding, Rect box);
