#include "paint/text/shaped_text.h"

#include "trait/shared.h"

#include <string.h>

/* Mostly a TextStyle with no pointers, so that equal texts have equal bytes. Its spans follow it,
 * and then the font's name and the text. */
typedef struct {
    double width, line_height;
    CharRange preedit;
    float stray; /* the most that any glyph lies above one before it, as an accent does */
    float largest_scale;
    uint32_t spans_size;
    uint16_t weight;
    uint8_t align : 2, fit : 2, italic : 1;
} Source;

static size_t spans_size(const Spans *spans) {
    return spans ? sizeof *spans + spans->count * sizeof(TextSpan) : 0;
}

ShapedText *shaped_text_new(size_t count, const char *text, const TextStyle *style) {
    const char *font = style->font ? style->font : "";
    const size_t spans = spans_size(style->spans);
    ShapedText *shaped = shared_new(sizeof *shaped + count * sizeof(Glyph) + sizeof(Source) +
                                    spans + strlen(font) + 1 + strlen(text) + 1);
    Source *source = (Source *)(shaped->glyphs + count);
    source->width = style->width;
    source->line_height = style->line_height;
    source->preedit = style->preedit;
    source->spans_size = (uint32_t)spans;
    source->weight = (uint16_t)style->weight;
    source->align = style->align;
    source->fit = style->fit;
    source->italic = style->italic;
    if (style->spans)
        memcpy(source + 1, style->spans, spans);
    g_stpcpy(g_stpcpy((char *)(source + 1) + spans, font) + 1, text);
    return shaped;
}

const char *shaped_text_source(const ShapedText *text, TextStyle *style) {
    const Source *source = (const Source *)(text->glyphs + text->count);
    *style = (TextStyle){
        .font = (const char *)(source + 1) + source->spans_size,
        .size = text->font_size,
        .weight = source->weight,
        .italic = source->italic,
        .align = source->align,
        .fit = source->fit,
        .width = source->width,
        .spans = source->spans_size > 0 ? (const Spans *)(source + 1) : NULL,
        .preedit = source->preedit,
        .line_height = source->line_height,
    };
    return style->font + strlen(style->font) + 1;
}

double shaped_text_largest_size(const ShapedText *text) {
    return text->font_size * ((const Source *)(text->glyphs + text->count))->largest_scale;
}

ShapedText *shaped_text_copy(const ShapedText *text) {
    TextStyle style;
    const char *source = shaped_text_source(text, &style);
    ShapedText *copy = shaped_text_new(text->count, source, &style);
    memcpy(copy, text, sizeof *text + text->count * sizeof(Glyph) + sizeof(Source));
    return copy;
}

ShapedText *shaped_text_ref(const ShapedText *text) {
    return (ShapedText *)shared_ref(text);
}

void shaped_text_unref(ShapedText *text) {
    shared_unref(text);
}

void shaped_text_seal(ShapedText *text) {
    Source *source = (Source *)(text->glyphs + text->count);
    float lowest = -INFINITY;
    source->largest_scale = 1;
    for (const Glyph *glyph = text->glyphs; glyph < text->glyphs + text->count; glyph++) {
        source->largest_scale = MAX(source->largest_scale, 1 + glyph->growth * (float)GROWTH_STEP);
        lowest = MAX(lowest, glyph->y);
        source->stray = MAX(source->stray, lowest - glyph->y);
    }
}

/* Where the glyphs pass from above `y` to below it, give or take their stray. */
static const Glyph *glyph_at_height(const ShapedText *text, double y) {
    size_t low = 0;
    for (size_t high = text->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (text->glyphs[middle].y < y)
            low = middle + 1;
        else
            high = middle;
    }
    return text->glyphs + low;
}

GlyphRange shaped_text_between(const ShapedText *text, double top, double bottom) {
    const double stray = ((const Source *)(text->glyphs + text->count))->stray;
    return (GlyphRange){glyph_at_height(text, top - stray), glyph_at_height(text, bottom + stray)};
}
