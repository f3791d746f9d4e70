#include "paint/text/paragraph.h"

#include "paint/text/face.h"
#include "paint/text/glyph_lock.h"

#include <pango/pangocairo.h>
#include <stdlib.h>

/* Not the default one, which each thread has its own of: file work shapes text on another thread
 * while the UI thread waits, and must get the same fonts. */
static PangoFontMap *font_map(void) {
    static PangoFontMap *map;
    if (!map)
        map = pango_cairo_font_map_new();
    return map;
}

void text_warm_up(void) {
    font_map();
}

static PangoContext *context_for(bool right_to_left) {
    static PangoContext *contexts[2];
    if (contexts[right_to_left])
        return contexts[right_to_left];
    PangoContext *context = pango_font_map_create_context(font_map());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_context_set_base_dir(context, right_to_left ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR);
    contexts[right_to_left] = context;
    return context;
}

double layout_unit(const TextStyle *style) {
    return style->size / (LAYOUT_FONT_SIZE * PANGO_SCALE);
}

Rect layout_rect(PangoRectangle rect, const TextStyle *style) {
    const double unit = layout_unit(style);
    return (Rect){rect.x * unit, rect.y * unit, rect.width * unit, rect.height * unit};
}

static void set_font(PangoLayout *layout, const TextStyle *style) {
    g_autofree char *families =
        g_strconcat(style->font && *style->font ? style->font : FONT_DEFAULT, ",sans-serif", NULL);
    g_autoptr(PangoFontDescription) font = pango_font_description_new();
    pango_font_description_set_family(font, families);
    pango_font_description_set_absolute_size(font, LAYOUT_FONT_SIZE * PANGO_SCALE);
    pango_font_description_set_weight(font, style->weight ? style->weight : WEIGHT_NORMAL);
    pango_font_description_set_style(font, style->italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    pango_layout_set_font_description(layout, font);
}

static guint16 wide_channel(Color color, int channel) {
    return (guint16)lround(color_channel(color, channel) * G_MAXUINT16);
}

static int8_t growth_of(Format format) {
    return (int8_t)(format.scale > 0 ? lround((format.scale - 1) / GROWTH_STEP) : 0);
}

static void add_span(PangoAttrList *list, const ByteSpan *span, double line_height) {
    const Format format = span->format;
    PangoAttribute *made[6];
    size_t count = 0;
    const double size = (1 + growth_of(format) * GROWTH_STEP) * LAYOUT_FONT_SIZE * PANGO_SCALE;
    if (format.scale > 0)
        made[count++] = pango_attr_size_new_absolute((int)lround(size));
    if (format.scale > 0 && line_height > 0)
        made[count++] = pango_attr_line_height_new_absolute((int)lround(line_height * size));
    if (format.bold != EMPHASIS_INHERITED)
        made[count++] = pango_attr_weight_new(
            (PangoWeight)(format.bold == EMPHASIS_ON ? WEIGHT_BOLD : WEIGHT_NORMAL));
    if (format.italic != EMPHASIS_INHERITED)
        made[count++] = pango_attr_style_new(format.italic == EMPHASIS_ON ? PANGO_STYLE_ITALIC
                                                                          : PANGO_STYLE_NORMAL);
    if (format.color != COLOR_NONE) {
        made[count++] =
            pango_attr_foreground_new(wide_channel(format.color, 0), wide_channel(format.color, 1),
                                      wide_channel(format.color, 2));
        made[count++] = pango_attr_foreground_alpha_new(wide_channel(format.color, 3));
    }
    for (size_t i = 0; i < count; i++) {
        made[i]->start_index = span->start;
        made[i]->end_index = span->end;
        pango_attr_list_insert(list, made[i]);
    }
}

double paragraph_alignment(const TextStyle *style, bool right_to_left) {
    if (style->align == ALIGN_CENTER)
        return 0.5;
    return style->align == ALIGN_START ? right_to_left : style->align == ALIGN_RIGHT;
}

static PangoLayout *pango_layout_of(const ParagraphSource *source, const TextStyle *style) {
    PangoLayout *layout = pango_layout_new(context_for(source->right_to_left));
    set_font(layout, style);
    const double alignment = paragraph_alignment(style, source->right_to_left);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_alignment(layout, alignment == 0   ? PANGO_ALIGN_LEFT
                                       : alignment == 1 ? PANGO_ALIGN_RIGHT
                                                        : PANGO_ALIGN_CENTER);
    if (style->fit == TEXT_WRAP || style->fit == TEXT_ELLIPSIS)
        pango_layout_set_width(layout,
                               (int)clamp(ceil(style->width / layout_unit(style)), 1, 1 << 30));
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_single_paragraph_mode(layout, style->fit == TEXT_ONE_LINE ||
                                                       style->fit == TEXT_ELLIPSIS);
    if (style->fit == TEXT_ELLIPSIS)
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);

    /* A word that must be broken gets no hyphen: the text would seem to have changed. */
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    if (style->fit == TEXT_WRAP)
        pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    if (style->line_height > 0)
        pango_attr_list_insert(
            attributes, pango_attr_line_height_new_absolute(
                            (int)lround(style->line_height * LAYOUT_FONT_SIZE * PANGO_SCALE)));
    for (guint i = 0; i < source->spans->len; i++)
        add_span(attributes, &g_array_index(source->spans, ByteSpan, i), style->line_height);
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_text(layout, source->text, (int)source->length);
    return layout;
}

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

static int compare_with_span(const void *offset, const void *item) {
    const ByteSpan *span = item;
    const guint at = *(const guint *)offset;
    return at < span->start ? -1 : at >= span->end;
}

/* Pango ends a run wherever the size changes. */
static int8_t run_growth(const PangoGlyphItem *run, const GArray *spans) {
    const guint offset = (guint)run->item->offset;
    const ByteSpan *span =
        spans->len > 0 ? bsearch(&offset, spans->data, spans->len, sizeof *span, compare_with_span)
                       : NULL;
    return growth_of(span ? span->format : (Format){0});
}

static bool splits_word(PangoLayout *layout) {
    const GSList *later_lines = pango_layout_get_lines_readonly(layout)->next;
    if (!later_lines)
        return false;
    int count = 0;
    const PangoLogAttr *attributes = pango_layout_get_log_attrs_readonly(layout, &count);
    const char *at = pango_layout_get_text(layout);
    for (const GSList *link = later_lines; link; link = link->next) {
        const PangoLayoutLine *line = link->data;
        const char *start = pango_layout_get_text(layout) + line->start_index;
        attributes += g_utf8_pointer_to_offset(at, start);
        at = start;
        if (!attributes->is_line_break)
            return true;
    }
    return false;
}

static void append_run(GArray *glyphs, PangoLayoutIter *iter, const PangoGlyphItem *run,
                       const GArray *spans, double unit) {
    if (!run->item->analysis.font)
        return;
    PangoRectangle box;
    pango_layout_iter_get_run_extents(iter, NULL, &box);
    Face *face = face_for(run->item->analysis.font);
    const int baseline = pango_layout_iter_get_baseline(iter);
    const Color color = run_color(run);
    const int8_t growth = run_growth(run, spans);
    double x = box.x;
    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
        const PangoGlyphInfo *info = &run->glyphs->glyphs[i];
        if (info->glyph != PANGO_GLYPH_EMPTY) {
            g_array_set_size(glyphs, glyphs->len + 1);
            Glyph *glyph = &g_array_index(glyphs, Glyph, glyphs->len - 1);
            glyph->face = face;
            glyph->color = color;
            glyph->growth = growth;
            glyph->index = info->glyph & PANGO_GLYPH_UNKNOWN_FLAG ? 0 : (uint16_t)info->glyph;
            glyph->x = (float)((x + info->geometry.x_offset) * unit);
            glyph->y = (float)((baseline + info->geometry.y_offset) * unit);
        }
        x += info->geometry.width;
    }
}

Paragraph *paragraph_new(const ParagraphSource *source, const TextStyle *style) {
    LOCK_GLYPHS;
    Paragraph *paragraph = g_rc_box_new0(Paragraph);
    paragraph->pango = pango_layout_of(source, style);
    paragraph->glyphs = g_array_sized_new(FALSE, TRUE, sizeof(Glyph), 16);
    g_autoptr(PangoLayoutIter) iter = pango_layout_get_iter(paragraph->pango);
    do {
        const PangoGlyphItem *run = pango_layout_iter_get_run_readonly(iter);
        if (run)
            append_run(paragraph->glyphs, iter, run, source->spans, layout_unit(style));
    } while (pango_layout_iter_next_run(iter));

    PangoRectangle ink, logical;
    pango_layout_get_extents(paragraph->pango, &ink, &logical);
    paragraph->ink = layout_rect(ink, style);
    paragraph->size = rect_size(layout_rect(logical, style));
    paragraph->longest_line = paragraph->size.w;
    paragraph->splits_word = splits_word(paragraph->pango);
    if (pango_layout_get_width(paragraph->pango) >= 0)
        paragraph->size.w = style->width;
    return paragraph;
}

Paragraph *paragraph_ref(Paragraph *paragraph) {
    return g_rc_box_acquire(paragraph);
}

static void paragraph_finish(void *self) {
    Paragraph *paragraph = self;
    g_object_unref(paragraph->pango);
    g_array_unref(paragraph->glyphs);
}

void paragraph_unref(void *paragraph) {
    g_rc_box_release_full(paragraph, paragraph_finish);
}
