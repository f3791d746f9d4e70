#include "paint/text.h"

#include "paint/layout.h"
#include "trait/shared.h"

#include <string.h>

/* Enough for all that the screen shows at once. */
enum { CACHED_GLYPHS = 200000, GLYPHS_PER_ENTRY = 8 };

/* Sizes of short texts outlast their glyphs, since a command may measure all that a drawing has. */
enum { CACHED_SIZES = 100000, LONGEST_SIZED = 200 };

/* A TextStyle with no pointers, so that equal texts have equal bytes. Its spans follow it, and
 * then the font's name and the text. */
typedef struct {
    double width, line_height;
    CharRange preedit;
    uint32_t spans_size;
    uint16_t weight;
    uint8_t align : 2, fit : 2, italic : 1;
} Source;

static size_t spans_size(const Spans *spans) {
    return spans ? sizeof *spans + spans->count * sizeof(TextSpan) : 0;
}

static ShapedText *shaped_text_new(size_t count, const char *text, const TextStyle *style) {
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

ShapedText *shaped_text_copy(const ShapedText *text) {
    TextStyle style;
    const char *source = shaped_text_source(text, &style);
    ShapedText *copy = shaped_text_new(text->count, source, &style);
    memcpy(copy, text, sizeof *text + text->count * sizeof(Glyph));
    return copy;
}

static ShapedText *shape(const char *text, const TextStyle *style) {
    const Layout *layout = layout_for(text, style);
    size_t count = 0;
    for (size_t i = 0; i < layout->count; i++)
        count += layout->at[i].paragraph->glyphs->len;
    ShapedText *shaped = shaped_text_new(count, text, style);
    shaped->size = layout->size;
    shaped->bounds = rect_of_size(layout->size);
    shaped->font_size = style->size;
    shaped->right_to_left = layout->right_to_left;
    for (size_t i = 0; i < layout->count; i++) {
        const Paragraph *paragraph = layout->at[i].paragraph;
        const Point origin = layout->at[i].origin;
        shaped->bounds = rect_union(shaped->bounds, rect_moved(paragraph->ink, origin));
        for (guint g = 0; g < paragraph->glyphs->len; g++) {
            Glyph *glyph = &shaped->glyphs[shaped->count++];
            *glyph = g_array_index(paragraph->glyphs, Glyph, g);
            glyph->x += (float)origin.x;
            glyph->y += (float)origin.y;
        }
    }
    return shaped;
}

static void release_entry(void *text) {
    shaped_text_unref(text);
}

ShapedText *text_shape(const char *text, const TextStyle *style) {
    static GHashTable *cache;
    static size_t cached_glyphs;
    if (!cache)
        cache = g_hash_table_new_full(layout_key_hash, g_str_equal, g_free, release_entry);
    ShapedText *shaped = g_hash_table_lookup(cache, layout_key(text, style));
    if (!shaped) {
        if (cached_glyphs > CACHED_GLYPHS) {
            g_hash_table_remove_all(cache);
            cached_glyphs = 0;
        }
        shaped = shape(text, style);
        cached_glyphs += shaped->count + GLYPHS_PER_ENTRY;
        g_hash_table_insert(cache, g_strdup(layout_key(text, style)), shaped);
    }
    return shaped_text_ref(shaped);
}

ShapedText *shaped_text_ref(const ShapedText *text) {
    return (ShapedText *)shared_ref(text);
}

void shaped_text_unref(ShapedText *text) {
    shared_unref(text);
}

static Size shaped_size(const char *text, const TextStyle *style) {
    g_autoptr(ShapedText) shaped = text_shape(text, style);
    return shaped->size;
}

Size text_size(const char *text, const TextStyle *style) {
    static GHashTable *sizes;
    if (strnlen(text, LONGEST_SIZED) == LONGEST_SIZED)
        return shaped_size(text, style);
    if (!sizes)
        sizes = g_hash_table_new_full(layout_key_hash, g_str_equal, g_free, g_free);
    const Size *known = g_hash_table_lookup(sizes, layout_key(text, style));
    if (known)
        return *known;
    if (g_hash_table_size(sizes) == CACHED_SIZES)
        g_hash_table_remove_all(sizes);
    const Size size = shaped_size(text, style);
    g_hash_table_insert(sizes, g_strdup(layout_key(text, style)), g_memdup2(&size, sizeof size));
    return size;
}

bool text_size_limit(const char *text, const TextStyle *style, Size *limit) {
    /* In text faces no ASCII character is this wide, and no line this tall. */
    const double advance = 1.25 * style->size,
                 line_height = MAX(2, style->line_height) * style->size;
    size_t length = 0;
    for (; text[length]; length++)
        if (!g_ascii_isprint(text[length]))
            return false;
    const double width = (double)length * advance;
    if (style->fit == TEXT_FREE || style->fit == TEXT_ONE_LINE) {
        *limit = (Size){width, line_height};
        return true;
    }
    /* Any two neighbouring lines are together longer than the width. */
    const double lines = width > style->width ? 1 + ceil(2 * width / style->width) : 1;
    *limit = (Size){style->width, lines * line_height};
    return style->width > 3 * advance;
}
