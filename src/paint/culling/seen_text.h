/* The words of a shaped text that its glyphs show. */
#pragma once

#include "paint/text.h"

/* The text's source, if all of that shows. Otherwise it is without what is withheld or what an
 * ellipsis stands for, and with lines as they are broken. A gap becomes one space or, if
 * `keeps_gaps`, as many no-break spaces as are about that wide. For the caller to free. */
char *seen_words(const ShapedText *text, bool keeps_gaps);

bool text_withholds_any(const ShapedText *text);

/* How many glyphs have ink and are not withheld. */
size_t seen_glyph_count(const ShapedText *text);
