#include "svg/css.h"

#include <math.h>
#include <string.h>

/* Moves past a character, an escape or a whole string. */
static const char *step(const char *text) {
    if (*text != '"' && *text != '\'')
        return text + (*text == '\\' && text[1] ? 2 : 1);
    const char quote = *text++;
    while (*text && *text != quote)
        text += *text == '\\' && text[1] ? 2 : 1;
    return text + (*text == quote);
}

char *css_without_comments(const char *text) {
    GString *bare = g_string_new(NULL);
    for (const char *next; *text; text = next) {
        if (text[0] == '/' && text[1] == '*') {
            next = strstr(text + 2, "*/");
            next = next ? next + 2 : strchr(text, '\0');
        } else {
            next = step(text);
            g_string_append_len(bare, text, next - text);
        }
    }
    return g_string_free(bare, FALSE);
}

const char *css_find(const char *text, const char *stops) {
    for (int depth = 0; *text && (depth > 0 || !strchr(stops, *text)); text = step(text))
        if (*text == '(' || *text == '[' || *text == '{')
            depth++;
        else if (*text == ')' || *text == ']' || *text == '}')
            depth--;
    return text;
}

GStrv css_split(const char *text, const char *stops) {
    GPtrArray *parts = g_ptr_array_new();
    for (const char *end; *(text += strspn(text, CSS_SPACES)); text = end + (*end != '\0')) {
        end = css_find(text, stops);
        if (end > text)
            g_ptr_array_add(parts, g_strchomp(g_strndup(text, (size_t)(end - text))));
    }
    g_ptr_array_add(parts, NULL);
    return (GStrv)g_ptr_array_free(parts, FALSE);
}

static void declaration_clear(void *self) {
    Declaration *declaration = self;
    g_free(declaration->name);
    g_free(declaration->value);
}

GArray *css_declarations(const char *text) {
    GArray *declarations = g_array_new(FALSE, FALSE, sizeof(Declaration));
    g_array_set_clear_func(declarations, declaration_clear);
    g_autofree char *bare = css_without_comments(text);
    g_auto(GStrv) parts = css_split(bare, ";");
    for (char **part = parts; *part; part++) {
        const char *colon = strchr(*part, ':');
        if (!colon)
            continue;
        const char *bang = css_find(colon, "!");
        char *name = g_str_has_prefix(*part, "--") ? g_strndup(*part, (size_t)(colon - *part))
                                                   : g_ascii_strdown(*part, colon - *part);
        char *value = g_strndup(colon + 1, (size_t)(bang - colon - 1));
        const Declaration declaration = {g_strchomp(name), g_strstrip(value), *bang != '\0'};
        g_array_append_val(declarations, declaration);
    }
    return declarations;
}

double css_length(const char *value, double font_size, double whole) {
    const struct {
        const char *name;
        double pixels;
    } units[] = {{"", 1},           {"px", 1},
                 {"pt", 96.0 / 72}, {"pc", 16},
                 {"in", 96},        {"cm", 96 / 2.54},
                 {"mm", 96 / 25.4}, {"rem", 16},
                 {"em", font_size}, {"ex", font_size / 2},
                 {"%", whole / 100}};
    char *unit = NULL;
    const double number = value ? g_ascii_strtod(value, &unit) : NAN;
    for (size_t i = 0; isfinite(number) && unit != value && i < G_N_ELEMENTS(units); i++)
        if (g_ascii_strcasecmp(unit, units[i].name) == 0)
            return number * units[i].pixels;
    return NAN;
}

bool css_has(const char *value, const char *word) {
    return value && strstr(value, word);
}
