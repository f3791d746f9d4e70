#include "paint/text/paragraph_split.h"

#include <fribidi.h>

enum { HASHED_BYTES = 12 };

/* A letter of the paragraph's own direction takes neither direction nor script from what is before
 * it, and means to that what the paragraph's end would. */
static bool is_cut(const char *at, bool right_to_left) {
    if (*at != ' ' || g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(at))))
        return false;
    const gunichar next = g_utf8_get_char(at + 1);
    const FriBidiCharType type = fribidi_get_bidi_type(next);
    return g_unichar_isalpha(next) && FRIBIDI_IS_LETTER(type) &&
           (FRIBIDI_IS_RTL(type) != 0) == right_to_left;
}

static uint32_t hash_before(const char *at) {
    uint32_t hash = 0;
    for (const char *byte = at - HASHED_BYTES; byte < at; byte++)
        hash = (hash ^ (uint8_t)*byte) * 0x9e3779b1U;
    return hash;
}

size_t split_by_content(const char *text, size_t reach, bool right_to_left) {
    size_t best = 0;
    uint32_t lowest = UINT32_MAX;
    for (size_t at = MAX(reach / 2, HASHED_BYTES); at < reach; at++)
        if (text[at] == ' ' && hash_before(text + at) < lowest &&
            is_cut(text + at, right_to_left)) {
            lowest = hash_before(text + at);
            best = at;
        }
    return best;
}

size_t split_at_line_end(const Paragraph *paragraph, bool right_to_left) {
    const char *text = pango_layout_get_text(paragraph->pango);
    size_t last = 0;
    for (const GSList *rest = pango_layout_get_lines_readonly(paragraph->pango); rest;
         rest = rest->next) {
        const PangoLayoutLine *line = rest->data;
        if (line->start_index > 1 && is_cut(text + line->start_index - 1, right_to_left))
            last = (size_t)line->start_index - 1;
    }
    return last;
}

bool has_direction_controls(const char *text, size_t length) {
    for (const char *at = text; at < text + length; at++) {
        if ((uint8_t)*at != 0xe2) /* which they all start with */
            continue;
        const FriBidiCharType type = fribidi_get_bidi_type(g_utf8_get_char(at));
        if (FRIBIDI_IS_EXPLICIT(type) || FRIBIDI_IS_ISOLATE(type))
            return true;
    }
    return false;
}
