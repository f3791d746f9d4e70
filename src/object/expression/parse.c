/* Reads an expression by precedence climbing. */
#include "object/expression/tree.h"

#include "base/decimal.h"

#include <string.h>

typedef struct {
    const char *source, *at;
    Expression *made;
    unsigned depth;
    GError **error;
} Parser;

/* What other languages write, and what to write here. */
static const struct {
    const char *typed, *meant;
} slips[] = {{"&", "and"}, {"|", "or"}, {"!", "not"}, {"=", "=="}, {"'", "\""},
             {"“", "\""},  {"”", "\""}, {"×", "*"},   {"÷", "/"},  {"−", "-"}};

static bool G_GNUC_PRINTF(3, 4)
    fail(const Parser *parser, const char *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(
        parser->error,
        g_error_new_valist(EXPRESSION_ERROR, (int)(at - parser->source), format, arguments));
    va_end(arguments);
    return false;
}

size_t word_length(const char *text) {
    const char *end = text;
    for (gunichar c = 0; (c = g_utf8_get_char(end)); end = g_utf8_next_char(end))
        if (c != '_' && !g_unichar_isalpha(c) &&
            !(end > text && (g_unichar_isdigit(c) || g_unichar_ismark(c))))
            break;
    return (size_t)(end - text);
}

bool is_keyword(const char *word) {
    return g_strv_contains((const char *const[]){"and", "or", "not", "true", "false", NULL}, word);
}

static void skip_space(Parser *parser) {
    while (g_unichar_isspace(g_utf8_get_char(parser->at)))
        parser->at = g_utf8_next_char(parser->at);
}

/* Moves past the word or the sign, if that comes next. */
static bool accept(Parser *parser, const char *token) {
    skip_space(parser);
    const size_t length = strlen(token);
    if (strncmp(parser->at, token, length) != 0 ||
        (g_ascii_isalpha(*token) && word_length(parser->at) != length))
        return false;
    parser->at += length;
    return true;
}

static bool fail_expecting(Parser *parser, const char *wanted) {
    skip_space(parser);
    const char *at = parser->at;
    if (!*at)
        return fail(parser, at, "%s is missing", wanted);
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++)
        if (g_str_has_prefix(at, slips[i].typed) && at[1] != '=')
            return fail(parser, at, "write %s in place of %s", slips[i].meant, slips[i].typed);
    const int length = (int)MAX(word_length(at), (size_t)(g_utf8_next_char(at) - at));
    return fail(parser, at, "%s is missing before “%.*s”", wanted, length, at);
}

static const char *keep(const Parser *parser, char *text) {
    g_ptr_array_add(parser->made->texts, text);
    return text;
}

static bool add_term(const Parser *parser, Term term) {
    if (parser->made->terms->len == EXPRESSION_TERM_LIMIT)
        return fail(parser, parser->at, "it has more than %d terms", EXPRESSION_TERM_LIMIT);
    g_array_append_val(parser->made->terms, term);
    return true;
}

/* Adds a name that was spelt from `start` up to where the parser now is. */
static bool add_name(const Parser *parser, const char *name, const char *start) {
    const NameUse use = {name, (size_t)(start - parser->source),
                         (size_t)(parser->at - parser->source)};
    g_array_append_val(parser->made->uses, use);
    return add_term(parser, (Term){.name = name});
}

static bool read_number(Parser *parser) {
    const char *start = parser->at;
    parser->at += decimal_length(start);
    g_autofree char *digits = g_strndup(start, (size_t)(parser->at - start));
    const double number = g_ascii_strtod(digits, NULL);
    return isfinite(number) ? add_term(parser, (Term){.literal = {SCALAR_NUMBER, .number = number}})
                            : fail(parser, start, "the number is too large");
}

/* Reads from the opening mark to `closing`; NULL if there is none. A backslash escapes. */
static const char *read_enclosed(Parser *parser, char closing) {
    const char *start = parser->at;
    g_autoptr(GString) text = g_string_new(NULL);
    for (parser->at++; *parser->at != closing; parser->at++) {
        const bool is_escaped = *parser->at == '\\';
        parser->at += is_escaped;
        if (!*parser->at) {
            fail(parser, start, "this %c has no closing %c", *start, closing);
            return NULL;
        }
        g_string_append_c(text, is_escaped && *parser->at == 'n' ? '\n' : *parser->at);
    }
    parser->at++;
    return keep(parser, g_strdup(text->str));
}

static bool read_expression(Parser *parser, Precedence loosest);

static bool read_call(Parser *parser, const char *name, const char *start) {
    const Operation *function = operations;
    while (function->name && (function->precedence || strcmp(function->name, name) != 0))
        function++;
    if (!function->name)
        return fail(parser, start, "there is no function called “%s”", name);
    unsigned count = 0;
    for (; !accept(parser, ")"); count++) {
        if (count > 0 && !accept(parser, ","))
            return fail_expecting(parser, "a comma or a )");
        if (!read_expression(parser, PRECEDENCE_OR))
            return false;
    }
    if (count < function->fewest || count > function->most)
        return fail(parser, start, "write it as %s", function->usage);
    return add_term(parser, (Term){.operation = function, .count = count});
}

static bool read_word(Parser *parser) {
    const char *start = parser->at;
    const char *word = keep(parser, g_strndup(start, word_length(start)));
    if (!*word || is_keyword(word))
        return fail_expecting(parser, "a value");
    const char *end = parser->at += strlen(word);
    if (accept(parser, "("))
        return read_call(parser, word, start);
    parser->at = end;
    return add_name(parser, word, start);
}

/* Moves past an operator of that many operands, if one that binds tightly enough comes next. */
static const Operation *accept_operator(Parser *parser, unsigned operands, Precedence loosest) {
    for (const Operation *operation = operations; operation->name; operation++)
        if (operation->precedence >= loosest && operation->most == operands &&
            accept(parser, operation->name))
            return operation;
    return NULL;
}

static bool read_operand(Parser *parser) {
    const Operation *prefix = accept_operator(parser, 1, PRECEDENCE_OR);
    if (prefix)
        return read_expression(parser, prefix->precedence) &&
               add_term(parser, (Term){.operation = prefix, .count = 1});
    const char *start = parser->at;
    if (accept(parser, "("))
        return read_expression(parser, PRECEDENCE_OR) &&
               (accept(parser, ")") || fail_expecting(parser, "a )"));
    if (accept(parser, "true") || accept(parser, "false"))
        return add_term(parser, (Term){.literal = {SCALAR_FLAG, .flag = *start == 't'}});
    if (*start == '"') {
        const char *text = read_enclosed(parser, '"');
        return text && add_term(parser, (Term){.literal = {SCALAR_TEXT, .text = text}});
    }
    if (*start == '{') {
        const char *name = read_enclosed(parser, '}');
        return name && add_name(parser, name, start);
    }
    return decimal_length(start) ? read_number(parser) : read_word(parser);
}

static bool read_expression(Parser *parser, Precedence loosest) {
    if (parser->depth++ == EXPRESSION_DEPTH_LIMIT)
        return fail(parser, parser->at, "it nests more than %d deep", EXPRESSION_DEPTH_LIMIT);
    if (!read_operand(parser))
        return false;
    for (const Operation *infix = NULL, *last = NULL; (infix = accept_operator(parser, 2, loosest));
         last = infix) {
        /* 1 < n < 9 would compare a flag with 9, and always hold. */
        if (last && last->precedence == PRECEDENCE_COMPARISON &&
            infix->precedence == PRECEDENCE_COMPARISON)
            return fail(parser, parser->at - strlen(infix->name), "join two comparisons with and");
        if (!read_expression(parser, infix->precedence + 1) ||
            !add_term(parser, (Term){.operation = infix, .count = 2}))
            return false;
    }
    parser->depth--;
    return true;
}

/* The expression must be followed by `closing`, which is NUL for the end of the source. */
static void mark_tested(GArray *terms) {
    for (guint i = terms->len; i-- > 0;) {
        Term *term = &g_array_index(terms, Term, i);
        if (term->operation && !term->is_tested && operation_only_tests(term->operation))
            for (Term *within = (Term *)first_term(term); within < term; within++)
                within->is_tested = true;
    }
}

static Expression *parse(const char *source, char closing, const char **end, GError **error) {
    g_autoptr(Expression) made = g_new(Expression, 1);
    *made = (Expression){g_array_new(FALSE, FALSE, sizeof(Term)),
                         g_array_new(FALSE, FALSE, sizeof(NameUse)),
                         g_ptr_array_new_with_free_func(g_free)};
    Parser parser = {source, source, made, .error = error};
    if (!read_expression(&parser, PRECEDENCE_OR))
        return NULL;
    skip_space(&parser);
    if (*parser.at == closing) {
        *end = parser.at + 1;
        mark_tested(made->terms);
        return g_steal_pointer(&made);
    }
    if (*parser.at == ')')
        fail(&parser, parser.at, "this ) has no opening (");
    else
        fail_expecting(&parser, *parser.at ? "an operator" : "a }");
    return NULL;
}

Expression *expression_parse(const char *source, GError **error) {
    return parse(source, '\0', &(const char *){NULL}, error);
}

Expression *expression_parse_to_brace(const char *source, const char **end, GError **error) {
    return parse(source, '}', end, error);
}

void expression_free(Expression *expression) {
    g_array_unref(expression->terms);
    g_array_unref(expression->uses);
    g_ptr_array_unref(expression->texts);
    g_free(expression);
}
