#include "paint/text.h"

#include "paint/text/layout.h"
#include "paint/text/shaped_text.h"

#include <string.h>

/* Enough for all that the screen shows at once. */
enum { CACHED_GLYPHS = 200000, GLYPHS_PER_ENTRY = 8 };

/* Sizes of short texts outlast their glyphs, since a command may measure all that a drawing has. */
enum { CACHED_SIZES = 100000, LONGEST_SIZED = 200 };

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
        shaped->splits_word |= paragraph->splits_word;
        shaped->longest_line = MAX(shaped->longest_line, (float)paragraph->longest_line);
        for (guint g = 0; g < paragraph->glyphs->len; g++) {
            Glyph *glyph = &shaped->glyphs[shaped->count++];
            *glyph = g_array_index(paragraph->glyphs, Glyph, g);
            glyph->x += (float)origin.x;
            glyph->y += (float)origin.y;
        }
    }
    shaped_text_seal(shaped);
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
    for (size_t i = 0; style->spans && i < style->spans->count; i++)
        if (style->spans->at[i].format.scale > 1)
            return false;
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
