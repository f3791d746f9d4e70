/* Measures text in the fonts that librsvg will draw it in. */
#pragma once

#include "svg/style.h"

#include <pango/pango.h>

/* The style's font, and an empty layout in that font. The caller frees each. */
PangoFontDescription *font_of(const Style *style);
PangoLayout *font_layout_new(const Style *style);

typedef struct {
    double ascent, descent;
} FontExtents;

FontExtents font_extents(const Style *style);

/* The family list, as CSS writes it. */
const char *font_family(const Style *style);

/* The text in the case that the style's text-transform asks for, for the caller to free. */
char *text_in_case(const Style *style, const char *text);
