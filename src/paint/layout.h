/* The one place that sets up Pango. Private to paint/.
 *
 * All text is laid out at one size, without hinting, and then scaled. So it breaks and spaces the
 * same at every zoom, and a family is looked up once, not once for each size. */
#pragma once

#include "paint/text.h"

#include <pango/pango.h>

enum { LAYOUT_FONT_SIZE = 16 };

/* The layout is borrowed until the next call. The last one is kept, because editing asks many
 * questions of one text. */
PangoLayout *layout_for(const char *text, const TextStyle *style);

/* A string that is the same for two texts just when their layouts are. */
char *layout_key(const char *text, const TextStyle *style);

/* The length of one Pango unit. */
double layout_unit(const TextStyle *style);
Rect layout_rect(PangoRectangle rect, const TextStyle *style);
