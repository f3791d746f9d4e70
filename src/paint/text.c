#include "paint/text.h"

#include "paint/face.h"
#include "paint/layout.h"
#include "trait/shared.h"

#include <string.h>

/* Enough for all that the screen shows at once. */
enum { CACHED_GLYPHS = 200000, GLYPHS_PER_ENTRY = 8 };

static Color run_color(const PangoGlyphItem *run) {
    Color rgb = 0, alpha = 0;
    for (const GSList *link = run->item->analysis.extra_attrs; link; link = link->next) {
        const PangoAttribute *attribute = link->data;
        if (attribute->klass->type == PANGO_ATTR_FOREGROUND) {
            const PangoColor *color = &((const PangoAttrColor *)attribute)->color;
            rgb = (Color)(color->red >> 8) << 16 | (color->green & 0xff00U) | color->blue >> 8;
        } else if (attribute->klass->type == PANGO_ATTR_FOREGROUND_ALPHA) {
            alpha = (Color)((const PangoAttrInt *)attribute)->value >> 8;
        }
    }
    return rgb << 8 | alpha;
}

static void append_run(GArray *glyphs, PangoLayoutIter *iter, const PangoGlyphItem *run,
                       double unit) {
    if (!run->item->analysis.font)
        return;
    PangoRectangle box;
    pango_layout_iter_get_run_extents(iter, NULL, &box);
    Face *face = face_for(run->item->analysis.font);
    const int baseline = pango_layout_iter_get_baseline(iter);
    const Color color = run_color(run);
    double x = box.x;
    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
        const PangoGlyphInfo *info = &run->glyphs->glyphs[i];
        if (info->glyph != PANGO_GLYPH_EMPTY) {
            g_array_set_size(glyphs, glyphs->len + 1);
            Glyph *glyph = &g_array_index(glyphs, Glyph, glyphs->len - 1);
            glyph->face = face;
            glyph->color = color;
            glyph->index = info->glyph & PANGO_GLYPH_UNKNOWN_FLAG ? 0 : info->glyph;
            glyph->x = (float)((x + info->geometry.x_offset) * unit);
            glyph->y = (float)((baseline + info->geometry.y_offset) * unit);
        }
        x += info->geometry.width;
    }
}

static ShapedText *shape(const char *text, const TextStyle *style) {
    PangoLayout *layout = layout_for(text, style);
    g_autoptr(GArray) glyphs = g_array_sized_new(FALSE, TRUE, sizeof(Glyph), 16);
    g_autoptr(PangoLayoutIter) iter = pango_layout_get_iter(layout);
    do {
        const PangoGlyphItem *run = pango_layout_iter_get_run_readonly(iter);
        if (run)
            append_run(glyphs, iter, run, layout_unit(style));
    } while (pango_layout_iter_next_run(iter));

    PangoRectangle ink, logical;
    pango_layout_get_extents(layout, &ink, &logical);
    ShapedText *shaped = shared_new(sizeof *shaped + glyphs->len * sizeof(Glyph));
    shaped->size = rect_size(layout_rect(logical, style));
    if (pango_layout_get_width(layout) >= 0)
        shaped->size.w = style->width;
    shaped->bounds = rect_union(rect_of_size(shaped->size), layout_rect(ink, style));
    shaped->font_size = style->size;
    shaped->right_to_left =
        pango_context_get_base_dir(pango_layout_get_context(layout)) == PANGO_DIRECTION_RTL;
    shaped->count = glyphs->len;
    memcpy(shaped->glyphs, glyphs->data, glyphs->len * sizeof(Glyph));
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
