/* A font face as the painters need it. Private to paint/. Faces live as long as the program. */
#pragma once

#include "paint/image.h"
#include "paint/path.h"
#include "paint/text.h"

#include <cairo.h>
#include <pango/pango.h>

/* How many places within a pixel a glyph can start at. */
enum { FACE_PHASES = 4 };

/* The face of a font. Call this and face_glyph_image on the UI thread; the other functions are safe
 * on any thread. */
Face *face_for(PangoFont *font);

/* The face itself if its glyphs are pictures, as emoji are; or else NULL. */
cairo_font_face_t *face_color_font(const Face *face);

/* The glyph's outline at size 1. */
const Path *face_outline(Face *face, uint32_t glyph);

/* cairo 1.16 puts each glyph on a whole pixel, which spaces small text unevenly. In this font,
 * glyph `index * FACE_PHASES + phase` is the face's glyph `index` moved right by `phase` parts of
 * a pixel, so cairo's glyph cache holds each placing. */
cairo_font_face_t *face_subpixel_font(const Face *face);

/* A glyph's metrics at size 1, from the glyph's origin. The ink is nowhere if it has none. */
typedef struct {
    Rect ink;
    double advance; /* with no kerning */
} GlyphMetrics;

GlyphMetrics face_glyph_metrics(const Face *face, uint32_t glyph);

/* A colour glyph's picture, borrowed, and its box at size 1; or else NULL. */
Image *face_glyph_image(Face *face, uint32_t glyph, Rect *box);

/* What to ask another program for, to get this face. */
typedef struct {
    char *family;
    int weight;
    bool italic, monospace;
} FaceName;

const FaceName *face_name(const Face *face);

/* The font as HarfBuzz has it, borrowed. */
hb_font_t *face_shaper(const Face *face);

/* Makes the real font current, for surfaces that embed it. */
void face_select(const Face *face, cairo_t *cr, double size);
