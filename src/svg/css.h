/* The syntax of CSS. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define CSS_SPACES " \t\r\n\f"

/* A copy of the text without its comments, for the caller to free. */
char *css_without_comments(const char *text);

/* The first of the `stops` that is outside strings and brackets, or else the end of the text. */
const char *css_find(const char *text, const char *stops);

/* Splits the text where css_find stops. The parts are trimmed, and empty ones are left out. */
GStrv css_split(const char *text, const char *stops);

typedef struct {
    char *name; /* in lower case, unless it is a variable's */
    char *value;
    bool is_important;
} Declaration;

/* Parses a style attribute, or the body of a rule, into a new array of Declaration. */
GArray *css_declarations(const char *text);

/* A CSS length in pixels; a percentage is of `whole`. NAN if the value is NULL, or is no length. */
double css_length(const char *value, double font_size, double whole);

/* Whether the value, which may be NULL, contains the word. */
bool css_has(const char *value, const char *word);
