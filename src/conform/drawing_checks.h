/* The rules for `draw` and `bounds`. Private to conform/. */
#pragma once

#include "object/draw.h"

/* The first rule that the object breaks in this context, as a static string; NULL if none. */
const char *find_drawing_fault(DynDraw object, const DrawContext *context);

enum { THUMBNAIL_SIDE = 64 };

/* That area of the picture, scaled to fit a square of THUMBNAIL_SIDE premultiplied pixels. */
GBytes *thumbnail_of(const Picture *picture, Rect bounds);

bool pictures_look_alike(const Picture *a, const Picture *b);
