/* The words of a shaped text that its glyphs show. */
#pragma once

#include "paint/text.h"

/* Its source, if all of that shows. Otherwise, without what is withheld or what an ellipsis stands
 * for, and with lines as they are broken. A gap becomes one space or, if `keeps_gaps`, as many
 * no-break spaces as are about that wide. For the caller to free. */
char *seen_words(const ShapedText *text, bool keeps_gaps);

bool text_withholds_any(const ShapedText *text);

/* Of those that have ink and are not withheld. */
size_t seen_glyph_count(const ShapedText *text);
