/* It is LZW over UTF-16, in which each code unit enters the dictionary when it is first met. */
#include "formats/excalidraw/read/lz_string.h"

#include <stdbool.h>
#include <string.h>

enum { NEW_BYTE, NEW_UNIT, END, FIRST_PHRASE };

typedef struct {
    const char *next, *end;
    unsigned digit, bits_left;
    bool is_damaged;
} Bits;

/* Each digit is read from its high bit, and each number from its low one. */
static guint32 read_bits(Bits *bits, unsigned count) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    guint32 number = 0;
    for (unsigned bit = 0; bit < count; bit++) {
        while (bits->bits_left == 0) {
            const char letter = (char)(bits->next < bits->end ? *bits->next++ : '\0');
            const char *found = memchr(digits, letter, sizeof digits - 1);
            bits->is_damaged = !found && !g_ascii_isspace(letter);
            if (bits->is_damaged)
                return END;
            bits->digit = found ? (unsigned)(found - digits) : 0;
            bits->bits_left = found ? 6 : 0;
        }
        number |= (bits->digit >> --bits->bits_left & 1) << bit;
    }
    return number;
}

/* Every phrase is a stretch of what has been unpacked. */
typedef struct {
    guint start, length;
} Phrase;

/* A unit at a time, since the phrase may end with its own first one. */
static void repeat(GArray *text, Phrase phrase) {
    const guint start = text->len;
    gunichar2 *units = (gunichar2 *)g_array_set_size(text, start + phrase.length)->data;
    for (guint i = 0; i < phrase.length; i++)
        units[start + i] = units[phrase.start + i];
}

static bool unpack(Bits *bits, GArray *text, size_t most) {
    g_autoptr(GArray) phrases = g_array_new(FALSE, FALSE, sizeof(Phrase));
    Phrase last = {0};
    while (text->len <= most && !bits->is_damaged) {
        const guint32 unfinished = FIRST_PHRASE + phrases->len;
        const guint32 code = read_bits(bits, g_bit_storage(unfinished));
        if (code == END || code > unfinished || (code == unfinished && last.length == 0))
            return code == END && !bits->is_damaged;
        const guint start = text->len;
        const Phrase longer = {last.start, last.length + 1};
        if (code < END) {
            const gunichar2 unit = (gunichar2)read_bits(bits, code == NEW_BYTE ? 8 : 16);
            g_array_append_val(text, unit);
            g_array_append_val(phrases, ((Phrase){start, 1}));
        } else {
            repeat(text, code == unfinished ? longer
                                            : g_array_index(phrases, Phrase, code - FIRST_PHRASE));
        }
        if (last.length > 0)
            g_array_append_val(phrases, longer);
        last = (Phrase){start, text->len - start};
    }
    return false;
}

GBytes *lz_string_unpack(const char *packed, size_t size, size_t most) {
    g_autoptr(GArray) text = g_array_new(FALSE, FALSE, sizeof(gunichar2));
    if (!unpack(&(Bits){packed, .end = packed + size}, text, most) || text->len == 0)
        return NULL;
    glong length = 0;
    char *utf8 = g_utf16_to_utf8((const gunichar2 *)text->data, text->len, NULL, &length, NULL);
    return utf8 ? g_bytes_new_take(utf8, (size_t)length) : NULL;
}
