#include "object/cells.h"

#include "object/widget.h"

#include <string.h>

/* The first of the `wanted` characters that is outside brackets and quotes, or else the end. */
static const char *find_unnested(const char *text, const char *wanted) {
    int depth = 0;
    char quote = 0;
    for (const char *start = text; *text; text++) {
        if (quote)
            quote = (char)(*text == quote ? 0 : quote);
        else if (strchr("\"'`", *text) && (text == start || !g_ascii_isalnum(text[-1])))
            quote = *text;
        else if (strchr("([{<", *text))
            depth++;
        else if (strchr(")]}>", *text))
            depth = MAX(depth - 1, 0);
        else if (depth == 0 && strchr(wanted, *text))
            break;
    }
    return text;
}

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t");
}

static const char *word_end(const char *text) {
    return find_unnested(text, " \t");
}

static const char *find_colon(const char *text) {
    while (*(text = find_unnested(text, ":")) && text[1] == ':')
        text += 2;
    return text;
}

static bool starts_with_key(const char *text) {
    static const char *const keys[] = {"PK",     "FK",  "UK",   "AK",      "PRIMARY",    "FOREIGN",
                                       "UNIQUE", "NOT", "NULL", "DEFAULT", "REFERENCES", "INDEX"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (g_ascii_strncasecmp(text, keys[i], strlen(keys[i])) == 0 &&
            strchr(" \t,/0123456789", text[strlen(keys[i])]))
            return true;
    return false;
}

static char *trimmed(const char *start, const char *end) {
    return g_strstrip(g_strndup(start, (gsize)(end - start)));
}

GStrv declaration_cells(const char *row) {
    row = skip_blanks(row);
    if (!*row || *find_unnested(row, "|"))
        return widget_cells(row);
    /* With no colon, a class's member may have its type first or last, so it stays whole. */
    const char *colon = find_colon(row);
    const char *name_end = *colon || strchr("+-#~", *row) ? colon : word_end(row);
    const char *type = skip_blanks(name_end + (*colon != '\0')), *keys = type;
    while (*keys && !starts_with_key(keys))
        keys = skip_blanks(word_end(keys));

    GStrv cells = g_new0(char *, 4);
    cells[0] = trimmed(row, name_end);
    cells[1] = *type ? trimmed(type, keys) : NULL;
    cells[2] = *keys ? trimmed(keys, keys + strlen(keys)) : NULL;
    return cells;
}
