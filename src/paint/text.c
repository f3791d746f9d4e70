#include "paint/text.h"

#include "paint/layout.h"
#include "trait/shared.h"

/* Enough for all that the screen shows at once. */
enum { CACHED_GLYPHS = 200000, GLYPHS_PER_ENTRY = 8 };

static ShapedText *shape(const char *text, const TextStyle *style) {
    const Layout *layout = layout_for(text, style);
    size_t count = 0;
    for (size_t i = 0; i < layout->count; i++)
        count += layout->at[i].paragraph->glyphs->len;
    ShapedText *shaped = shared_new(sizeof *shaped + count * sizeof(Glyph));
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
        cache = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_entry);
    g_autofree char *key = layout_key(text, style);
    ShapedText *shaped = g_hash_table_lookup(cache, key);
    if (!shaped) {
        if (cached_glyphs > CACHED_GLYPHS) {
            g_hash_table_remove_all(cache);
            cached_glyphs = 0;
        }
        shaped = shape(text, style);
        cached_glyphs += shaped->count + GLYPHS_PER_ENTRY;
        g_hash_table_insert(cache, g_steal_pointer(&key), shaped);
    }
    return shaped_text_ref(shaped);
}

ShapedText *shaped_text_ref(const ShapedText *text) {
    return (ShapedText *)shared_ref(text);
}

void shaped_text_unref(ShapedText *text) {
    shared_unref(text);
}

Size text_size(const char *text, const TextStyle *style) {
    g_autoptr(ShapedText) shaped = text_shape(text, style);
    return shaped->size;
}

bool text_size_limit(const char *text, const TextStyle *style, Size *limit) {
    /* In text faces no ASCII character is this wide, and no line this tall. */
    const double advance = 1.25 * style->size, line_height = 2 * style->size;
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
