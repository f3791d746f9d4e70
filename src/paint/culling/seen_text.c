#include "paint/culling/seen_text.h"

#include "paint/text/face.h"
#include "paint/text/runs.h"

#include <string.h>

/* In ems. */
static const double SPACE_WIDTH = 0.28, NARROWEST_GAP = 0.15;

typedef struct {
    const ShapedText *text;
    bool keeps_gaps;
    GString *words;
    size_t line_start;
    Point reached; /* the right end of the last run's baseline */
} Transcript;

/* Runs come from left to right, whichever way their line is read. */
static void add_to_line(const Transcript *transcript, const char *words) {
    g_string_insert(transcript->words,
                    transcript->text->right_to_left ? (gssize)transcript->line_start : -1, words);
}

static void add_run(void *data, const TextRun *run) {
    Transcript *transcript = data;
    GString *words = transcript->words;
    if (words->len > 0 && run->origin.y != transcript->reached.y) {
        transcript->line_start = g_string_append_c(words, '\n')->len;
        transcript->reached.x = 0;
    }
    const double gap = (run->origin.x - transcript->reached.x) / transcript->text->font_size;
    if (gap > NARROWEST_GAP && transcript->keeps_gaps)
        for (long i = MAX(lround(gap / SPACE_WIDTH), 1); i > 0; i--)
            add_to_line(transcript, "\u00a0");
    else if (gap > NARROWEST_GAP && words->len > transcript->line_start)
        add_to_line(transcript, " ");
    add_to_line(transcript, run->text);
    transcript->reached = (Point){run->origin.x + run->width, run->origin.y};
}

static bool has_ink(const Glyph *glyph) {
    return !rect_is_nowhere(face_glyph_metrics(glyph->face, glyph->index).ink);
}

size_t seen_glyph_count(const ShapedText *text) {
    size_t count = 0;
    for (size_t i = 0; i < text->count; i++)
        count += !text->glyphs[i].is_withheld && has_ink(&text->glyphs[i]);
    return count;
}

bool text_withholds_any(const ShapedText *text) {
    for (size_t i = 0; i < text->count; i++)
        if (text->glyphs[i].is_withheld)
            return true;
    return false;
}

char *seen_words(const ShapedText *text, bool keeps_gaps) {
    TextStyle style;
    const char *source = shaped_text_source(text, &style);
    const bool is_all_there = !text_withholds_any(text);
    if (is_all_there && style.fit != TEXT_ELLIPSIS)
        return g_strdup(source);
    g_autoptr(GString) words = g_string_new(NULL);
    text_visit_runs(text, add_run,
                    &(Transcript){text, keeps_gaps && !is_all_there, .words = words});
    return g_strdup(is_all_there && !strstr(words->str, "…") ? source : words->str);
}
