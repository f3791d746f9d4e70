#include "paint/layout.h"

#include <fribidi.h>
#include <pango/pangocairo.h>
#include <string.h>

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

static bool starts_right_to_left(const char *text) {
    for (; *text; text = g_utf8_next_char(text)) {
        const FriBidiCharType type = fribidi_get_bidi_type(g_utf8_get_char(text));
        if (FRIBIDI_IS_LETTER(type))
            return FRIBIDI_IS_RTL(type);
    }
    return false;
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

/* Finds the bytes at which spans start and end, in one pass over the text. */
typedef struct {
    const char *text, *at;
    uint32_t position;
    CharRange preedit;
} Walk;

static guint walk_to(Walk *walk, uint32_t position) {
    /* What is being composed takes after the character before it. */
    if (position > 0 && position >= walk->preedit.start)
        position += walk->preedit.end - walk->preedit.start;
    for (; walk->position < position && *walk->at; walk->position++)
        walk->at = g_utf8_next_char(walk->at);
    return (guint)(walk->at - walk->text);
}

static guint16 wide_channel(Color color, int channel) {
    return (guint16)lround(color_channel(color, channel) * G_MAXUINT16);
}

static void add_span(PangoAttrList *list, Format format, guint start, guint end) {
    PangoAttribute *made[4];
    size_t count = 0;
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
        made[i]->start_index = start;
        made[i]->end_index = end;
        pango_attr_list_insert(list, made[i]);
    }
}

static void add_spans(PangoAttrList *list, const char *text, const TextStyle *style) {
    Walk walk = {text, text, 0, style->preedit};
    for (size_t i = 0; style->spans && i < style->spans->count; i++) {
        const TextSpan *span = &style->spans->at[i];
        const guint start = walk_to(&walk, span->range.start);
        add_span(list, span->format, start, walk_to(&walk, span->range.end));
    }
}

static PangoLayout *layout_new(const char *text, const TextStyle *style) {
    PangoLayout *layout = pango_layout_new(context_for(starts_right_to_left(text)));
    set_font(layout, style);
    /* Pango swaps left and right in a paragraph that runs against its context, unless told not to
     * look for such paragraphs. */
    const bool follows_direction = style->align == ALIGN_START;
    const bool at_right =
        follows_direction ? starts_right_to_left(text) : style->align == ALIGN_RIGHT;
    pango_layout_set_auto_dir(layout, follows_direction || style->align == ALIGN_CENTER);
    pango_layout_set_alignment(layout, style->align == ALIGN_CENTER ? PANGO_ALIGN_CENTER
                                       : at_right                   ? PANGO_ALIGN_RIGHT
                                                                    : PANGO_ALIGN_LEFT);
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
    add_spans(attributes, text, style);
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_text(layout, text, -1);
    return layout;
}

char *layout_key(const char *text, const TextStyle *style) {
    const char *font = style->font ? style->font : "";
    g_autofree char *spans = style->spans ? g_base64_encode((const guchar *)style->spans->at,
                                                            style->spans->count * sizeof(TextSpan))
                                          : NULL;
    char numbers[128];
    g_snprintf(numbers, sizeof numbers, "%a %a %d %d %d %d %u %u %zu ", style->size, style->width,
               style->weight, style->italic, style->align, style->fit, style->preedit.start,
               style->preedit.end, strlen(font));
    return g_strconcat(numbers, font, spans ? spans : "", " ", text, NULL);
}

PangoLayout *layout_for(const char *text, const TextStyle *style) {
    static char *last_key;
    static PangoLayout *last;
    char *key = layout_key(text, style);
    if (g_strcmp0(key, last_key) != 0) {
        g_clear_object(&last);
        last = layout_new(text, style);
    }
    g_free(last_key);
    last_key = key;
    return last;
}
