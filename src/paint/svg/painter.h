/* The Painter that writes SVG, with text as text. */
#pragma once

#include "paint/painter.h"

/* What the <svg> elements of one file share: ids that never clash, and each image only once. */
typedef struct SvgFile SvgFile;

SvgFile *svg_file_new(void);
void svg_file_free(SvgFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SvgFile, svg_file_free)

/* Has the fonts hold the glyphs of a text that is not painted. */
void svg_file_note_text(SvgFile *file, const ShapedText *text);

/* Appends the glyphs of all the text that has been painted, as style sheets. */
void svg_file_embed_fonts(const SvgFile *file, GString *out);

/* Appends elements to `out` as it is called; the <svg> around them is the caller's. In XML, that
 * must declare the xlink prefix. Both arguments are borrowed until the painter is dropped. */
BoxPainter svg_painter_new(SvgFile *file, GString *out);
