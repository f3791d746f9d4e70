/* The rules for `draw` and `bounds`. Private to conform/. */
#pragma once

#include "object/draw.h"

/* NULL, or the first rule that the object breaks in this context. The words are static. */
const char *find_drawing_fault(DynDraw object, const DrawContext *context);
