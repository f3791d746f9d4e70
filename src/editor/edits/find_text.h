/* Finds one text in another, whatever their letter case and however accents are encoded. */
#pragma once

#include <glib.h>

typedef struct {
    size_t start, end;
} ByteRange;

/* The form of a query that find_in_text takes, for the caller to free. */
char *find_pattern(const char *query);

/* Appends a ByteRange for each match. None overlaps another, or cuts a letter or emoji in two. */
void find_in_text(const char *text, const char *pattern, GArray *ranges);
