/* The block that a ShapedText is. Private to paint/. */
#pragma once

#include "paint/text.h"

/* A new ShapedText with room for `count` glyphs, and a copy of what they are made from. */
ShapedText *shaped_text_new(size_t count, const char *text, const TextStyle *style);

/* Call once all the text's glyphs are placed. */
void shaped_text_seal(ShapedText *text);

typedef struct {
    const Glyph *first, *end;
} GlyphRange;

/* Holds every glyph whose origin is from `top` to above `bottom`, and is found without a scan. */
GlyphRange shaped_text_between(const ShapedText *text, double top, double bottom);
