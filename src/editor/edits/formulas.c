#include "editor/edits/formulas.h"

#include "object/expression/operations.h"
#include "scene/variables/accent.h"
#include "scene/variables/variables.h"

#include <string.h>

enum { MOST_COMPLETIONS = 6 };

char *formula_fault(Scene *scene, size_t user, const char *source, size_t *at) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Expression) expression = expression_parse(source, &error);
    if (!expression) {
        if (at)
            *at = (size_t)error->code;
        return g_strdup(error->message);
    }
    size_t count = 0;
    const NameUse *uses = expression_names(expression, &count);
    for (const NameUse *use = uses; use < uses + count; use++) {
        if (scene_look_up(scene, user, use->name) != SCENE_NONE ||
            strcmp(use->name, ACCENT_NAME) == 0)
            continue;
        if (at)
            *at = use->start;
        return g_strdup_printf("no variable or widget is called %s", use->name);
    }
    return NULL;
}

static void completion_finish(void *self) {
    g_free(((Completion *)self)->text);
    g_free(((Completion *)self)->title);
}

static size_t word_start(const char *source, size_t caret) {
    const char *start = source + caret;
    for (const char *before; (before = g_utf8_find_prev_char(source, start)) &&
                             (*before == '_' || g_unichar_isalnum(g_utf8_get_char(before)));)
        start = before;
    return (size_t)(start - source);
}

static bool is_in_quotes(const char *source, size_t at) {
    bool is_open = false;
    for (size_t i = 0; i < at; i += source[i] == '\\' ? 2 : 1)
        is_open ^= source[i] == '"';
    return is_open;
}

static bool starts_with(const char *name, const char *word) {
    return g_ascii_strncasecmp(name, word, strlen(word)) == 0;
}

GArray *formula_completions(GHashTable *names, const char *source, size_t caret, size_t *start) {
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Completion));
    g_array_set_clear_func(found, completion_finish);
    *start = word_start(source, caret);
    g_autofree char *word = g_strndup(source + *start, caret - *start);
    if (!*word || is_in_quotes(source, *start) || g_hash_table_contains(names, word))
        return found;
    g_autoptr(GList) matching = NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, names);
    for (void *name = NULL; g_hash_table_iter_next(&each, &name, NULL);)
        if (starts_with(name, word))
            matching = g_list_prepend(matching, name);
    matching = g_list_sort(matching, (GCompareFunc)strcmp);
    for (const GList *name = matching; name && found->len < MOST_COMPLETIONS; name = name->next)
        g_array_append_vals(
            found, &(Completion){expression_spell_name(name->data), g_strdup(name->data)}, 1);
    for (const Operation *function = operations; function->name && found->len < MOST_COMPLETIONS;
         function++)
        if (function->usage && starts_with(function->name, word))
            g_array_append_vals(
                found,
                &(Completion){g_strconcat(function->name, "(", NULL), g_strdup(function->usage)},
                1);
    return found;
}
