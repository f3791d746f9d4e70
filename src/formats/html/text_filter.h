/* Tells an object's text from the rest of its drawing, for a page that lays the text out itself. */
#pragma once

#include "object/draw.h"
#include "paint/picture.h"

/* The object's drawing without the text `only` or, if that is NULL, without any text.
 * Unless `left_out` is NULL, it grows to enclose that text. */
Picture *record_without_text(DynDraw object, const DrawContext *context, const char *only,
                             Rect *left_out);
