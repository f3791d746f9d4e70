#include "editor/edits/find_text.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { ZERO_WIDTH_JOINER = 0x200d, FIRST_SKIN_TONE = 0x1f3fb, LAST_SKIN_TONE = 0x1f3ff };

enum { CASE_BIT = 'a' ^ 'A' };

static const size_t NO_BOUNDARY = SIZE_MAX;

static void append_folded(GString *out, const char *character) {
    if ((guchar)*character < 0x80) {
        g_string_append_c(out, g_ascii_tolower(*character));
        return;
    }
    g_autofree char *folded = g_utf8_casefold(character, g_utf8_next_char(character) - character);
    g_autofree char *decomposed = g_utf8_normalize(folded, -1, G_NORMALIZE_NFD);
    g_string_append(out, decomposed);
}

char *find_pattern(const char *query) {
    GString *pattern = g_string_new(NULL);
    for (; *query; query = g_utf8_next_char(query))
        append_folded(pattern, query);
    return g_string_free(pattern, FALSE);
}

static bool continues(gunichar previous, gunichar character) {
    return previous && (previous == ZERO_WIDTH_JOINER || character == ZERO_WIDTH_JOINER ||
                        g_unichar_ismark(character) ||
                        (character >= FIRST_SKIN_TONE && character <= LAST_SKIN_TONE));
}

/* For each byte of the folded text and for its end: where that is in `text`, or NO_BOUNDARY. */
static GArray *boundaries_of(const char *text) {
    GArray *boundaries = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GString) folded = g_string_new(NULL);
    gunichar previous = 0;
    const char *at = text;
    for (; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        const size_t offset = continues(previous, character) ? NO_BOUNDARY : (size_t)(at - text);
        g_array_append_val(boundaries, offset);
        append_folded(folded, at);
        while (boundaries->len < folded->len)
            g_array_append_vals(boundaries, &NO_BOUNDARY, 1);
        previous = character;
    }
    const size_t end = (size_t)(at - text);
    return g_array_append_val(boundaries, end);
}

/* In ASCII each byte is a character and folds to one, so nothing need be copied. */
static void find_in_plain_text(const char *text, const char *pattern, GArray *ranges) {
    const size_t length = strlen(pattern);
    for (const char *at = text; *at && length > 0; at++)
        if ((*at | CASE_BIT) == (*pattern | CASE_BIT) &&
            g_ascii_strncasecmp(at, pattern, length) == 0) {
            const ByteRange range = {(size_t)(at - text), (size_t)(at - text) + length};
            g_array_append_val(ranges, range);
            at += length - 1;
        }
}

void find_in_text(const char *text, const char *pattern, GArray *ranges) {
    if (g_str_is_ascii(text)) {
        find_in_plain_text(text, pattern, ranges);
        return;
    }
    g_autofree char *folded = find_pattern(text);
    const char *found = *pattern ? strstr(folded, pattern) : NULL;
    if (!found)
        return;
    g_autoptr(GArray) boundaries = boundaries_of(text);
    const size_t length = strlen(pattern);
    while (found) {
        const size_t *first = &g_array_index(boundaries, size_t, found - folded);
        const ByteRange range = {first[0], first[length]};
        const bool is_whole = range.start != NO_BOUNDARY && range.end != NO_BOUNDARY;
        if (is_whole)
            g_array_append_val(ranges, range);
        found = strstr(found + (is_whole ? length : 1), pattern);
    }
}
