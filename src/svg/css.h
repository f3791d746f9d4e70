/* The syntax of CSS. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define CSS_SPACES " \t\r\n\f"

/* For the caller to free. */
char *css_without_comments(const char *text);

/* The first of the `stops` that is outside strings and brackets, or else the end of the text. */
const char *css_find(const char *text, const char *stops);

/* The parts between such stops, trimmed, and without any that is empty. */
GStrv css_split(const char *text, const char *stops);

typedef struct {
    char *name; /* in lower case, unless it is a variable's */
    char *value;
    bool is_important;
} Declaration;

/* Of Declaration, from a style attribute or what is between a rule's braces. */
GArray *css_declarations(const char *text);

/* In pixels. A percentage is of `whole`. NAN if the value is NULL, or is no length. */
double css_length(const char *value, double font_size, double whole);

/* Whether the value, which may be NULL, contains the word. */
bool css_has(const char *value, const char *word);
