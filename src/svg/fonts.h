/* Measures text in the fonts that librsvg will draw it in. */
#pragma once

#include "svg/style.h"

#include <pango/pango.h>

/* These two are for the caller to free. */
PangoFontDescription *font_of(const Style *style);
PangoLayout *font_layout_new(const Style *style);

typedef struct {
    double ascent, descent;
} FontExtents;

FontExtents font_extents(const Style *style);

/* The family list, as CSS writes it. */
const char *font_family(const Style *style);

/* As text-transform has it, for the caller to free. */
char *text_in_case(const Style *style, const char *text);
