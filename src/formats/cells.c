#include "formats/cells.h"

#include <string.h>

static const char SEPARATORS[] = "\t\r\n";

/* The quote that closes a quoted cell; NULL if the cell only happens to start with one. */
static const char *closing_quote(const char *cell) {
    const char *quote = *cell == '"' ? strchr(cell + 1, '"') : NULL;
    while (quote && quote[1] == '"')
        quote = strchr(quote + 2, '"');
    return quote && strchr(SEPARATORS, quote[1]) ? quote : NULL;
}

static char *take_cell(const char **at) {
    const char *start = *at, *quote = closing_quote(start);
    *at = quote ? quote + 1 : start + strcspn(start, SEPARATORS);
    if (!quote)
        return g_strndup(start, (size_t)(*at - start));
    GString *cell = g_string_new(NULL);
    for (const char *c = start + 1; c < quote; c += *c == '"' ? 2 : 1)
        g_string_append_c(cell, *c);
    return g_string_free(cell, FALSE);
}

static void free_row(void *row) {
    g_strfreev(row);
}

GPtrArray *cells_parse(const char *text) {
    GPtrArray *rows = g_ptr_array_new_with_free_func(free_row);
    for (const char *at = text; at[strspn(at, "\r\n")]; at += strspn(at, "\r\n")) {
        GPtrArray *row = g_ptr_array_new();
        g_ptr_array_add(row, take_cell(&at));
        while (*at == '\t') {
            at++;
            g_ptr_array_add(row, take_cell(&at));
        }
        g_ptr_array_add(row, NULL);
        g_ptr_array_add(rows, g_ptr_array_free(row, FALSE));
    }
    return rows;
}

/* Code has tabs too, but mostly at the starts of lines, and unevenly. */
bool cells_have_columns(const GPtrArray *rows) {
    guint parted = 0, indented = 0, filled = 0;
    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i], **first = row;
        while (*first && !(*first)[strspn(*first, " ")])
            first++;
        if (!*first)
            continue;
        parted += first[1] || (i == 0 && first == row + 1); /* a table's corner is often blank */
        indented += first != row;
        filled++;
    }
    return 2 * parted > filled && indented < filled;
}
