#include "paint/text/layout.h"

#include <fribidi.h>
#include <string.h>

/* Texts of this many bytes are kept apart, so that short ones do not push them out, and in a few
 * styles, since a panel may show the one that is being typed in. */
enum { LONG_TEXT = 1000, LONG_STYLES = 4 };

typedef struct {
    char *key;
    Layout layout;
    GHashTable *paragraphs; /* the layout's, by all that decides how they are set */
} KeptLayout;

static bool starts_right_to_left(const char *text, const char *end, bool otherwise) {
    for (; text < end; text = g_utf8_next_char(text)) {
        const FriBidiCharType type = fribidi_get_bidi_type(g_utf8_get_char(text));
        if (FRIBIDI_IS_LETTER(type))
            return FRIBIDI_IS_RTL(type);
    }
    return otherwise;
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

static GArray *byte_spans(const char *text, const TextStyle *style) {
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(ByteSpan));
    Walk walk = {text, text, 0, style->preedit};
    for (size_t i = 0; style->spans && i < style->spans->count; i++) {
        const TextSpan *span = &style->spans->at[i];
        const guint start = walk_to(&walk, span->range.start);
        const ByteSpan in_bytes = {start, walk_to(&walk, span->range.end), span->format};
        g_array_append_val(spans, in_bytes);
    }
    return spans;
}

/* `next` is the first span that may reach the paragraph, and moves on with each call. */
static GArray *spans_within(const GArray *spans, guint *next, guint start, guint end) {
    GArray *within = g_array_new(FALSE, FALSE, sizeof(ByteSpan));
    while (*next < spans->len && g_array_index(spans, ByteSpan, *next).end <= start)
        ++*next;
    for (guint i = *next; i < spans->len && g_array_index(spans, ByteSpan, i).start < end; i++) {
        ByteSpan span = g_array_index(spans, ByteSpan, i);
        span.start = MAX(span.start, start) - start;
        span.end = MIN(span.end, end) - start;
        g_array_append_val(within, span);
    }
    return within;
}

/* Seven bits to a byte, so that none is zero. */
static char *put_number(char *out, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    for (int shift = 0; shift < 64; shift += 7)
        *out++ = (char)(bits >> shift | 0x80);
    return out;
}

/* Of all but the spans. */
static GString *set_style_key(GString *key, const TextStyle *style) {
    const char *font = style->font ? style->font : "";
    const double numbers[] = {
        style->size, style->width, style->line_height, style->weight,
        (double)(strlen(font) << 5 | style->italic << 4 | style->align << 2 | style->fit)};
    char packed[2 * sizeof numbers], *end = packed;
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        end = put_number(end, numbers[i]);
    g_string_append_len(g_string_truncate(key, 0), packed, end - packed);
    return g_string_append(key, font);
}

static GString *style_key(const TextStyle *style) {
    return set_style_key(g_string_new(NULL), style);
}

static void append_bytes(GString *key, const void *bytes, size_t size) {
    g_autofree char *encoded = size > 0 ? g_base64_encode(bytes, size) : NULL;
    g_string_append_c(g_string_append(key, encoded ? encoded : ""), ' ');
}

const char *layout_key(const char *text, const TextStyle *style) {
    static GString *key;
    key = set_style_key(key ? key : g_string_new(NULL), style);
    if (style->spans) {
        append_bytes(key, style->spans->at, style->spans->count * sizeof(TextSpan));
        append_bytes(key, &style->preedit, sizeof style->preedit);
    }
    return g_string_append(g_string_append_c(key, ':'), text)->str;
}

guint layout_key_hash(const void *key) {
    const char *bytes = key;
    const size_t length = strlen(bytes);
    uint64_t hash = 0, word = 0;
    size_t at = 0;
    for (; at + sizeof word <= length; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 32;
    }
    return (guint)hash + g_str_hash(bytes + at);
}

static char *paragraph_key(const ParagraphSource *source, const GString *style) {
    GString *key = g_string_new(style->str);
    append_bytes(key, source->spans->data, source->spans->len * sizeof(ByteSpan));
    g_string_append_c(key, source->right_to_left ? '<' : '>');
    g_string_append_len(key, source->text, (gssize)source->length);
    return g_string_free(key, FALSE);
}

/* Finds each paragraph's bytes and direction. */
static Layout divided(const char *text, const TextStyle *style) {
    const size_t length = strlen(text);
    const bool is_one_line = style->fit == TEXT_ONE_LINE || style->fit == TEXT_ELLIPSIS;
    const bool keeps_direction = style->align == ALIGN_LEFT || style->align == ALIGN_RIGHT;
    Layout layout = {.right_to_left = starts_right_to_left(text, text + length, false)};
    GArray *all = g_array_new(FALSE, FALSE, sizeof(PlacedParagraph));
    PlacedParagraph placed = {.right_to_left = layout.right_to_left};
    do {
        int end = (int)(length - placed.start), next = end;
        if (!is_one_line)
            pango_find_paragraph_boundary(text + placed.start, end, &end, &next);
        placed.end = placed.start + (size_t)end;
        if (!keeps_direction)
            placed.right_to_left =
                starts_right_to_left(text + placed.start, text + placed.end, placed.right_to_left);
        g_array_append_val(all, placed);
        placed.start += (size_t)next;
    } while (placed.end < length);
    layout.count = all->len;
    layout.at = (PlacedParagraph *)g_array_free(all, FALSE);
    return layout;
}

static void stack(Layout *layout, const TextStyle *style) {
    for (size_t i = 0; i < layout->count; i++)
        layout->size.w = MAX(layout->size.w, layout->at[i].paragraph->size.w);
    for (size_t i = 0; i < layout->count; i++) {
        PlacedParagraph *placed = &layout->at[i];
        const double spare = layout->size.w - placed->paragraph->size.w;
        placed->origin =
            (Point){spare * paragraph_alignment(style, placed->right_to_left), layout->size.h};
        layout->size.h += placed->paragraph->size.h;
    }
}

typedef struct {
    const char *text;
    const TextStyle *style;
    const GString *style_key;
    const GArray *spans;
    guint next_span;
    GHashTable *earlier, *paragraphs;
} Setter;

/* Sets the paragraph only if the last layout did not have it. */
static const Paragraph *set(Setter *setter, const PlacedParagraph *placed) {
    g_autoptr(GArray) within =
        spans_within(setter->spans, &setter->next_span, (guint)placed->start, (guint)placed->end);
    const ParagraphSource source = {setter->text + placed->start, placed->end - placed->start,
                                    placed->right_to_left, within};
    char *key = paragraph_key(&source, setter->style_key);
    Paragraph *known = g_hash_table_lookup(setter->paragraphs, key);
    if (!known && setter->earlier)
        known = g_hash_table_lookup(setter->earlier, key);
    Paragraph *paragraph = known ? paragraph_ref(known) : paragraph_new(&source, setter->style);
    g_hash_table_insert(setter->paragraphs, key, paragraph);
    return paragraph;
}

static void lay_out(KeptLayout *kept, const char *text, const TextStyle *style) {
    g_autoptr(GHashTable) earlier = kept->paragraphs;
    g_autoptr(GArray) spans = byte_spans(text, style);
    g_autoptr(GString) common_key = style_key(style);
    kept->paragraphs = g_hash_table_new_full(layout_key_hash, g_str_equal, g_free, paragraph_unref);
    Setter setter = {text, style, common_key, spans, 0, earlier, kept->paragraphs};
    Layout *layout = &kept->layout;
    g_free(layout->at);
    *layout = divided(text, style);
    for (size_t i = 0; i < layout->count; i++)
        layout->at[i].paragraph = set(&setter, &layout->at[i]);
    stack(layout, style);
}

static KeptLayout *keeper_for(const char *text, const TextStyle *style) {
    static KeptLayout last_short, last_long[LONG_STYLES];
    static size_t oldest;
    if (strlen(text) < LONG_TEXT)
        return &last_short;
    g_autoptr(GString) prefix = style_key(style);
    for (size_t i = 0; i < LONG_STYLES; i++)
        if (last_long[i].key && g_str_has_prefix(last_long[i].key, prefix->str))
            return &last_long[i];
    return &last_long[oldest++ % LONG_STYLES];
}

const Layout *layout_for(const char *text, const TextStyle *style) {
    KeptLayout *kept = keeper_for(text, style);
    const char *key = layout_key(text, style);
    if (g_strcmp0(key, kept->key) != 0) {
        g_free(kept->key);
        kept->key = g_strdup(key);
        lay_out(kept, text, style);
    }
    return &kept->layout;
}
