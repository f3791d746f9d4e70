/* The fonts that an SVG file carries, each cut down to the characters that the file shows. */
#pragma once

#include "paint/text/runs.h"

typedef struct SvgFonts SvgFonts;

SvgFonts *svg_fonts_new(void);
void svg_fonts_free(SvgFonts *fonts);

/* Notes a run that has been written. */
void svg_fonts_add(SvgFonts *fonts, const TextRun *run);

/* Appends an @font-face, in a <style>, for each font whose licence lets it be embedded. */
void svg_fonts_write(const SvgFonts *fonts, GString *out);
