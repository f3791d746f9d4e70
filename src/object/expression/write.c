/* Writes expressions: their names and values as source, and their trees as JSON. */
#include "object/expression/tree.h"

#include "object/json_writer.h"

#include <string.h>

const NameUse *expression_names(const Expression *expression, size_t *count) {
    *count = expression->uses->len;
    return (const NameUse *)expression->uses->data;
}

const char *expression_sole_name(const Expression *expression) {
    return expression->terms->len == 1 ? g_array_index(expression->terms, Term, 0).name : NULL;
}

static char *enclosed(char opening, const char *text, char closing) {
    GString *out = g_string_append_c(g_string_new(NULL), opening);
    for (; *text; text++) {
        if (*text == closing || *text == '\\' || *text == '\n')
            g_string_append_c(out, '\\');
        g_string_append_c(out, *text == '\n' ? 'n' : *text);
    }
    return g_string_free(g_string_append_c(out, closing), FALSE);
}

char *expression_spell_name(const char *name) {
    const bool is_bare = *name && word_length(name) == strlen(name) && !is_keyword(name);
    return is_bare ? g_strdup(name) : enclosed('{', name, '}');
}

char *expression_spell_value(Scalar value) {
    if (value.kind == SCALAR_FLAG)
        return g_strdup(value.flag ? "true" : "false");
    g_autofree char *text = scalar_to_text(value);
    return value.kind == SCALAR_NUMBER ? g_steal_pointer(&text) : enclosed('"', text, '"');
}

char *expression_rename(const Expression *expression, const char *source, GHashTable *renames) {
    GString *out = g_string_new(source);
    for (guint i = expression->uses->len; i-- > 0;) {
        const NameUse *use = &g_array_index(expression->uses, NameUse, i);
        const char *renamed = g_hash_table_lookup(renames, use->name);
        if (!renamed)
            continue;
        g_autofree char *spelt = expression_spell_name(renamed);
        /* Without their braces, the words of "not{a b}" would run together. */
        const bool abuts = (use->start > 0 && g_ascii_isalnum(source[use->start - 1])) ||
                           g_ascii_isalnum(source[use->end]);
        g_autofree char *spaced = abuts ? g_strconcat(" ", spelt, " ", NULL) : g_strdup(spelt);
        g_string_erase(out, (gssize)use->start, (gssize)(use->end - use->start));
        g_string_insert(out, (gssize)use->start, spaced);
    }
    return g_string_free(out, FALSE);
}

static void put_literal(GString *out, const char *key, Scalar literal) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE]; /* all of them, where a file keeps three decimals */
    if (literal.kind == SCALAR_NUMBER)
        json_put_raw(out, key, g_ascii_dtostr(digits, sizeof digits, literal.number));
    else if (literal.kind == SCALAR_FLAG)
        json_put_flag(out, key, literal.flag);
    else
        json_put_string(out, key, literal.text);
}

/* The first of the terms that give the value of `last`. */
const Term *first_term(const Term *last) {
    for (unsigned needed = last->count; needed > 0; needed = needed - 1 + last->count)
        last--;
    return last;
}

static void put_term(GString *out, const char *key, const Term *term, const NameWriter *writer);

/* Writes the `count` values that end just before `end`. */
static void put_operands(GString *out, const Term *end, unsigned count, const NameWriter *writer) {
    if (count > 1)
        put_operands(out, first_term(end - 1), count - 1, writer);
    put_term(out, NULL, end - 1, writer);
}

/* Returns whether the operation compares a name with a literal, and it wrote a digest for that. */
static bool put_digested(GString *out, const Term *term, const NameWriter *writer) {
    if (!writer || term->operation->precedence != PRECEDENCE_COMPARISON ||
        !strchr("=!", *term->operation->name) || term[-1].operation || term[-2].operation ||
        !term[-1].name == !term[-2].name)
        return false;
    const Term *name = term[-1].name ? term - 1 : term - 2,
               *literal = term[-1].name ? term - 2 : term - 1;
    g_autofree char *digest = writer->digest(writer->context, name->name, literal->literal);
    if (!digest)
        return false;
    json_put_raw(out, NULL, "{");
    writer->put_name(writer->context, out, name->name, true);
    json_put_flag(out, "digest", true);
    json_close(out, '}');
    json_put_string(out, NULL, digest);
    return true;
}

static void put_term(GString *out, const char *key, const Term *term, const NameWriter *writer) {
    if (term->operation) {
        json_put_raw(out, key, "[");
        json_put_string(out, NULL, term->operation->name);
        if (!put_digested(out, term, writer))
            put_operands(out, term, term->count, writer);
        json_close(out, ']');
    } else if (term->name) {
        json_put_raw(out, key, "{");
        if (writer)
            writer->put_name(writer->context, out, term->name, term->is_tested);
        else
            json_put_string(out, "name", term->name);
        json_close(out, '}');
    } else {
        put_literal(out, key, term->literal);
    }
}

void expression_put_json(GString *out, const char *key, const Expression *expression,
                         const NameWriter *writer) {
    put_term(out, key, &g_array_index(expression->terms, Term, expression->terms->len - 1), writer);
}

GArray *expression_literals(const Expression *expression) {
    GArray *literals = g_array_new(FALSE, FALSE, sizeof(Scalar));
    for (guint i = 0; i < expression->terms->len; i++) {
        const Term *term = &g_array_index(expression->terms, Term, i);
        if (!term->operation && !term->name)
            g_array_append_val(literals, term->literal);
    }
    return literals;
}

GArray *expression_results(const Expression *expression) {
    GArray *results = g_array_new(FALSE, FALSE, sizeof(Ingredient));
    for (guint i = 0; i < expression->terms->len; i++) {
        const Term *term = &g_array_index(expression->terms, Term, i);
        if (!term->operation && !term->is_tested)
            g_array_append_vals(results, &(Ingredient){term->name, term->literal}, 1);
    }
    return results;
}
