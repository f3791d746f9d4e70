#include "svg/html_lines.h"

#include "svg/css.h"
#include "svg/fonts.h"

#include <string.h>

#define RIGHT_TO_LEFT_MARK "\xe2\x80\x8f"

/* Pango counts in ints. */
static const double WIDEST = 1e6;

typedef struct {
    const Style *style;
    int start, end;
} Span;

static void mark_clear(void *mark) {
    g_free(((Mark *)mark)->text);
}

GArray *marks_new(void) {
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(Mark));
    g_array_set_clear_func(marks, mark_clear);
    return marks;
}

double share_before(const char *alignment) {
    if (css_has(alignment, "center") || css_has(alignment, "middle"))
        return 0.5;
    return css_has(alignment, "end") || css_has(alignment, "right") || css_has(alignment, "bottom");
}

Paragraph paragraph_new(const Style *block) {
    return (Paragraph){block, g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(Span))};
}

void paragraph_finish(Paragraph *paragraph) {
    g_string_free(paragraph->text, TRUE);
    g_array_unref(paragraph->spans);
}

static char last_of(const GString *text) {
    return (char)(text->len > 0 ? text->str[text->len - 1] : '\n');
}

static void end_span(Paragraph *paragraph, const Style *style, size_t start) {
    const Span span = {style, (int)start, (int)paragraph->text->len};
    if (span.end > span.start)
        g_array_append_val(paragraph->spans, span);
}

void paragraph_add(Paragraph *paragraph, const Style *style, const char *text) {
    const char *rule = style_inherited(style, "white-space", "");
    const bool keeps_lines = css_has(rule, "pre") || css_has(rule, "break");
    const bool keeps_spaces = keeps_lines && !css_has(rule, "line");
    g_autofree char *cased = text_in_case(style, text);
    GString *out = paragraph->text;
    const size_t start = out->len;
    for (const char *at = cased; *at; at++)
        if (!g_ascii_isspace(*at) || (keeps_lines && *at == '\n'))
            g_string_append_c(out, *at);
        else if (keeps_spaces || !g_ascii_isspace(last_of(out)))
            g_string_append_c(out, ' ');
    end_span(paragraph, style, start);
}

void paragraph_add_break(Paragraph *paragraph, const Style *style) {
    if (last_of(paragraph->text) == ' ')
        paragraph->text->str[paragraph->text->len - 1] = '\n';
    else
        end_span(paragraph, style, g_string_append_c(paragraph->text, '\n')->len - 1);
}

static PangoLayout *layout_of(const Paragraph *paragraph, double width) {
    const Style *block = paragraph->block;
    PangoLayout *layout = font_layout_new(block);
    g_autoptr(PangoAttrList) fonts = pango_attr_list_new();
    pango_attr_list_insert(fonts, pango_attr_insert_hyphens_new(FALSE));
    for (guint i = 0; i < paragraph->spans->len; i++) {
        const Span *span = &g_array_index(paragraph->spans, Span, i);
        g_autoptr(PangoFontDescription) font = font_of(span->style);
        PangoAttribute *attribute = pango_attr_font_desc_new(font);
        attribute->start_index = (guint)span->start;
        attribute->end_index = (guint)span->end;
        pango_attr_list_insert(fonts, attribute);
    }
    pango_layout_set_attributes(layout, fonts);
    pango_layout_set_text(layout, paragraph->text->str,
                          (int)paragraph->text->len - g_ascii_isspace(last_of(paragraph->text)));
    const char *rule = style_inherited(block, "white-space", "");
    if (strcmp(rule, "nowrap") != 0 && strcmp(rule, "pre") != 0)
        pango_layout_set_width(layout, pango_units_from_double(clamp(width, 0, WIDEST)) + 1);
    const char *breaking =
        style_inherited(block, "overflow-wrap", style_inherited(block, "word-wrap", "normal"));
    if (strcmp(breaking, "normal") != 0)
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    return layout;
}

/* How far a line in this style reaches above and below its baseline. */
static FontExtents line_extents(const Style *style) {
    const FontExtents font = font_extents(style);
    const char *value = style_inherited(style, "line-height", "");
    const bool is_factor = !value[strspn(value, "0123456789.")];
    const double height =
        css_length(value, style->font_size, style->font_size) * (is_factor ? style->font_size : 1);
    const double leading = height >= 0 ? height - font.ascent - font.descent : 0;
    return (FontExtents){font.ascent + leading / 2, font.descent + leading / 2};
}

static double rise_of(const Style *style) {
    const char *place = style_inherited(style, "vertical-align", NULL);
    return style->font_size * (css_has(place, "super") ? 0.45 : css_has(place, "sub") ? -0.3 : 0);
}

/* Of the part of the span that the item has, which runs one way. The baseline is at 0. */
static void add_run(GArray *runs, PangoLayoutLine *line, const PangoItem *item, Span span) {
    const int start = MAX(span.start, item->offset),
              end = MIN(span.end, item->offset + item->length);
    if (start >= end)
        return;
    int from = 0, to = 0;
    const char *text = pango_layout_get_text(line->layout);
    pango_layout_line_index_to_x(line, start, FALSE, &from);
    pango_layout_line_index_to_x(line, (int)(g_utf8_prev_char(text + end) - text), TRUE, &to);
    const FontExtents font = font_extents(span.style);
    const char *direction = item->analysis.level % 2 ? RIGHT_TO_LEFT_MARK : "";
    const Mark run = {span.style,
                      {pango_units_to_double(MIN(from, to)), -font.ascent - rise_of(span.style),
                       pango_units_to_double(ABS(to - from)), font.ascent + font.descent},
                      g_strdup_printf("%s%.*s%s", direction, end - start, text + start, direction),
                      font.ascent};
    g_array_append_val(runs, run);
}

/* Of the run's own element and of each that holds it within the block, the outermost first. */
static void add_backgrounds(GArray *marks, const Style *style, const Style *block, Rect box) {
    if (!style || style == block)
        return;
    add_backgrounds(marks, style->parent, block, box);
    g_array_append_val(marks, ((Mark){style, .box = box}));
}

/* `spans` starts with the first that reaches the line. */
static Size add_line(const Paragraph *paragraph, const Span *spans, PangoLayoutLine *line,
                     Rect room, GArray *marks) {
    const Span *last = &g_array_index(paragraph->spans, Span, paragraph->spans->len - 1);
    const int end = line->start_index + line->length;
    g_autoptr(GArray) runs = marks_new();
    FontExtents reach = line_extents(paragraph->block);
    for (const Span *span = spans; span <= last && span->start < MAX(end, line->start_index + 1);
         span++) {
        const FontExtents own = line_extents(span->style);
        reach = (FontExtents){MAX(reach.ascent, own.ascent), MAX(reach.descent, own.descent)};
        for (const GSList *run = marks ? line->runs : NULL; run; run = run->next)
            add_run(runs, line, ((const PangoGlyphItem *)run->data)->item, *span);
    }
    PangoRectangle extents;
    pango_layout_line_get_extents(line, NULL, &extents);
    const double width = pango_units_to_double(extents.width);
    const double indent = MAX(room.w - width, 0) *
                          share_before(style_inherited(paragraph->block, "text-align", NULL));
    for (guint i = 0; i < runs->len; i++) {
        Mark run = g_array_index(runs, Mark, i);
        run.box.x += indent;
        run.box.y += room.y + reach.ascent;
        run.text = g_strdup(run.text);
        add_backgrounds(marks, run.style, paragraph->block, run.box);
        g_array_append_val(marks, run);
    }
    return (Size){width, reach.ascent + reach.descent};
}

Size paragraph_flush(Paragraph *paragraph, double top, double width, GArray *marks) {
    if (paragraph->text->len == 0)
        return (Size){0};
    g_autoptr(PangoLayout) layout = layout_of(paragraph, width);
    Size size = {pango_layout_is_wrapped(layout) ? width : 0, 0};
    const Span *span = &g_array_index(paragraph->spans, Span, 0);
    const Span *last = span + paragraph->spans->len - 1;
    for (const GSList *rest = pango_layout_get_lines_readonly(layout); rest; rest = rest->next) {
        PangoLayoutLine *line = rest->data;
        while (span < last && span->end <= line->start_index)
            span++;
        const Size own = add_line(paragraph, span, line, (Rect){0, top + size.h, width, 0}, marks);
        size = (Size){MAX(size.w, own.w), size.h + own.h};
    }
    g_string_truncate(paragraph->text, 0);
    g_array_set_size(paragraph->spans, 0);
    return size;
}
