#include "object/symbol.h"

#include <glib.h>

static GHashTable *symbols;
static GPtrArray *texts;
static GStringChunk *storage;

Symbol symbol_intern(const char *text) {
    if (!*text)
        return 0;
    if (!symbols) {
        symbols = g_hash_table_new(g_str_hash, g_str_equal);
        texts = g_ptr_array_new();
        storage = g_string_chunk_new(1 << 14);
    }
    const Symbol known = GPOINTER_TO_UINT(g_hash_table_lookup(symbols, text));
    if (known)
        return known;
    char *copy = g_string_chunk_insert(storage, text);
    g_ptr_array_add(texts, copy);
    g_hash_table_insert(symbols, copy, GUINT_TO_POINTER(texts->len));
    return texts->len;
}

const char *symbol_text(Symbol symbol) {
    return symbol ? g_ptr_array_index(texts, symbol - 1) : "";
}

Id id_new(void) {
    static const char alphabet[] = "abcdefghijklmnopqrstuvwxyz0123456789";
    char text[11] = {0};
    uint64_t bits = g_random_int();
    bits = bits << 32 | g_random_int();
    for (size_t i = 0; i < sizeof text - 1; i++, bits /= sizeof alphabet - 1)
        text[i] = alphabet[bits % (sizeof alphabet - 1)];
    return symbol_intern(text);
}
