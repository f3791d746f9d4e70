#include "paint/spans.h"

#include "trait/shared.h"

#include <string.h>

/* Blocks of spans are compared by their bytes. */
G_STATIC_ASSERT(sizeof(TextSpan) == 7 * sizeof(uint32_t));

bool emphasis_is_on(Emphasis emphasis, bool inherited) {
    return emphasis == EMPHASIS_INHERITED ? inherited : emphasis == EMPHASIS_ON;
}

Emphasis emphasis_toggled(Emphasis emphasis, bool inherited) {
    if (emphasis_is_on(emphasis, inherited) != inherited)
        return EMPHASIS_INHERITED;
    return inherited ? EMPHASIS_OFF : EMPHASIS_ON;
}

float scale_stepped(float scale, bool is_larger) {
    static const float usual[] = {0.5F, 0.65F, 0.8F, 1, 1.25F, 1.5F, 2, 3, 4};
    const float now = scale > 0 ? scale : 1;
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++) {
        const float next = usual[is_larger ? i : G_N_ELEMENTS(usual) - 1 - i];
        if (is_larger ? next > now : next < now)
            return next == 1 ? 0 : next;
    }
    return scale;
}

Format format_with(Format format, FormatPart part, Format source) {
    if (part == FORMAT_BOLD)
        format.bold = source.bold;
    else if (part == FORMAT_ITALIC)
        format.italic = source.italic;
    else if (part == FORMAT_SIZE)
        format.scale = source.scale;
    else
        format.color = source.color;
    return format;
}

static bool format_equal(Format a, Format b) {
    return a.bold == b.bold && a.italic == b.italic && a.color == b.color &&
           a.unknown_keys == b.unknown_keys && a.scale == b.scale;
}

static uint32_t characters_in(const char *start, const char *end) {
    return (uint32_t)g_utf8_pointer_to_offset(start, end);
}

CharRange char_range(const char *text, size_t start, size_t end) {
    const uint32_t first = characters_in(text, text + start);
    return (CharRange){first, first + characters_in(text + start, text + end)};
}

/* The longest stretch of one format, which may be the plain one, from the start of `within`. */
static TextSpan first_run(const Spans *spans, CharRange within) {
    const size_t count = spans ? spans->count : 0;
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (spans->at[middle].range.end <= within.start)
            low = middle + 1;
        else
            high = middle;
    }
    if (low >= count)
        return (TextSpan){.range = within};
    const TextSpan *next = &spans->at[low];
    if (next->range.start > within.start)
        return (TextSpan){.range = {within.start, MIN(within.end, next->range.start)}};
    return (TextSpan){{within.start, MIN(within.end, next->range.end)}, next->format};
}

#define EACH_RUN(run, spans, within)                                                               \
    for (TextSpan run = first_run(spans, within); (run).range.start < (within).end;                \
         (run) = first_run(spans, (CharRange){(run).range.end, (within).end}))

Format spans_format_at(const Spans *spans, uint32_t position) {
    return first_run(spans, (CharRange){position, position + 1}).format;
}

Format spans_common_format(const Spans *spans, CharRange range) {
    Format common = spans_format_at(spans, range.start);
    EACH_RUN(run, spans, range) {
        if (run.format.bold != common.bold)
            common.bold = EMPHASIS_INHERITED;
        if (run.format.italic != common.italic)
            common.italic = EMPHASIS_INHERITED;
        if (run.format.color != common.color)
            common.color = COLOR_NONE;
        if (run.format.scale != common.scale)
            common.scale = 0;
    }
    return common;
}

static GArray *list_start(void) {
    return g_array_new(FALSE, FALSE, sizeof(TextSpan));
}

static void list_add(GArray *list, TextSpan span) {
    if (span.range.start >= span.range.end || format_equal(span.format, (Format){0}))
        return;
    TextSpan *last = list->len > 0 ? &g_array_index(list, TextSpan, list->len - 1) : NULL;
    if (last && last->range.end == span.range.start && format_equal(last->format, span.format))
        last->range.end = span.range.end;
    else
        g_array_append_val(list, span);
}

/* Adds what `spans` say of a range, moved to start at `to`. */
static void list_copy(GArray *list, const Spans *spans, CharRange from, uint32_t to) {
    EACH_RUN(run, spans, from) {
        const CharRange moved = {run.range.start - from.start + to,
                                 run.range.end - from.start + to};
        list_add(list, (TextSpan){moved, run.format});
    }
}

static const Spans *list_finish(GArray *list) {
    Spans *spans = list->len > 0 ? shared_new(sizeof *spans + list->len * sizeof(TextSpan)) : NULL;
    if (spans) {
        spans->count = list->len;
        memcpy(spans->at, list->data, list->len * sizeof(TextSpan));
    }
    g_array_unref(list);
    return spans;
}

const Spans *spans_restyled(const Spans *spans, CharRange range, FormatPart part, Format source) {
    GArray *list = list_start();
    list_copy(list, spans, (CharRange){0, range.start}, 0);
    EACH_RUN(run, spans, range) {
        list_add(list, (TextSpan){run.range, format_with(run.format, part, source)});
    }
    list_copy(list, spans, (CharRange){range.end, UINT32_MAX}, range.end);
    return list_finish(list);
}

const Spans *spans_tidied(const Spans *spans, uint32_t length) {
    GArray *list = list_start();
    list_copy(list, spans, (CharRange){0, length}, 0);
    return list_finish(list);
}

const Spans *spans_carried_over(const Spans *spans, const char *before, const char *after) {
    if (!spans)
        return NULL;
    const char *start = before, *end = before + strlen(before);
    const char *new_start = after, *new_end = after + strlen(after);
    while (*start && g_utf8_get_char(start) == g_utf8_get_char(new_start)) {
        start = g_utf8_next_char(start);
        new_start = g_utf8_next_char(new_start);
    }
    while (end > start && new_end > new_start &&
           g_utf8_get_char(g_utf8_prev_char(end)) == g_utf8_get_char(g_utf8_prev_char(new_end))) {
        end = g_utf8_prev_char(end);
        new_end = g_utf8_prev_char(new_end);
    }
    g_autofree char *middle = g_strndup(new_start, (size_t)(new_end - new_start));
    Rewrite rewrite = rewrite_start(before, spans);
    rewrite_keep(&rewrite, start);
    rewrite_replace(&rewrite, end, middle, NULL);
    const Spans *carried = NULL;
    g_free(rewrite_finish(&rewrite, &carried));
    return carried;
}

Rewrite rewrite_start(const char *text, const Spans *spans) {
    return (Rewrite){g_string_new(NULL), text, spans, .spans = list_start()};
}

void rewrite_keep(Rewrite *rewrite, const char *end) {
    const uint32_t count = characters_in(rewrite->rest, end);
    list_copy(rewrite->spans, rewrite->old_spans, (CharRange){rewrite->read, rewrite->read + count},
              rewrite->written);
    g_string_append_len(rewrite->text, rewrite->rest, end - rewrite->rest);
    rewrite->rest = end;
    rewrite->read += count;
    rewrite->written += count;
}

void rewrite_replace(Rewrite *rewrite, const char *end, const char *text, const Format *format) {
    /* What replaces nothing goes on from the character before it. */
    const uint32_t model = rewrite->read - (end == rewrite->rest && rewrite->read > 0);
    const CharRange range = {rewrite->written,
                             rewrite->written + (uint32_t)g_utf8_strlen(text, -1)};
    list_add(rewrite->spans,
             (TextSpan){range, format ? *format : spans_format_at(rewrite->old_spans, model)});
    g_string_append(rewrite->text, text);
    rewrite->read += characters_in(rewrite->rest, end);
    rewrite->rest = end;
    rewrite->written = range.end;
}

char *rewrite_finish(Rewrite *rewrite, const Spans **spans) {
    rewrite_keep(rewrite, rewrite->rest + strlen(rewrite->rest));
    *spans = list_finish(rewrite->spans);
    return g_string_free(rewrite->text, FALSE);
}
