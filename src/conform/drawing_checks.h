/* The rules for `draw` and `bounds`. Private to conform/. */
#pragma once

#include "object/draw.h"

/* The first rule that the object breaks in this context, as a static string; NULL if none. */
const char *find_drawing_fault(DynDraw object, const DrawContext *context);
