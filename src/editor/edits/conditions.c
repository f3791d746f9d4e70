#include "editor/edits/conditions.h"

#include "object/expression/expression.h"

#include <string.h>

static const struct {
    const char *words, *before, *after; /* the last two go round the name */
    StepTest old_form;
} tests[TEST_KINDS] = {
    [TEST_FILLED] = {"is filled", "length(", ") > 0", IF_FILLED},
    [TEST_EMPTY] = {"is empty", "length(", ") == 0", IF_EMPTY},
    [TEST_CHECKED] = {"is checked", "", "", IF_CHECKED},
    [TEST_UNCHECKED] = {"is unchecked", "not ", "", IF_UNCHECKED},
    [TEST_EMAIL] = {"is an email", "is_email(", ")", IF_EXPRESSION},
    [TEST_NO_EMAIL] = {"is no email", "not is_email(", ")", IF_EXPRESSION},
    [TEST_EQUALS] = {"equals", "", " == ", IF_EQUALS},
    [TEST_DIFFERS] = {"is not", "", " != ", IF_EXPRESSION},
    [TEST_MORE] = {"is over", "", " > ", IF_EXPRESSION},
    [TEST_LESS] = {"is under", "", " < ", IF_EXPRESSION},
};

const char *clause_test_words(ClauseTest test) {
    return tests[test].words;
}

static char *clause_text(const Clause *clause, bool in_words) {
    g_autofree char *name = expression_spell_name(symbol_text(clause->name));
    g_autofree char *value =
        clause->test >= TEST_EQUALS ? expression_spell_value(clause->value) : NULL;
    return in_words
               ? g_strjoin(" ", symbol_text(clause->name), tests[clause->test].words, value, NULL)
               : g_strconcat(tests[clause->test].before, name, tests[clause->test].after, value,
                             NULL);
}

static const char *joint(bool is_any) {
    return is_any ? " or " : " and ";
}

static char *clauses_text(const Clauses *clauses, bool in_words) {
    g_auto(GStrv) each = g_new0(char *, clauses->count + 1);
    for (size_t i = 0; i < clauses->count; i++)
        each[i] = clause_text(&clauses->at[i], in_words);
    return g_strjoinv(joint(clauses->is_any), each);
}

/* A clause is recognised by being written out again to the same text. */
static bool read_clause(const char *source, Clause *clause) {
    g_autoptr(Expression) expression = expression_parse(source, NULL);
    size_t count = 0;
    const NameUse *uses = expression ? expression_names(expression, &count) : NULL;
    if (count != 1)
        return false;
    g_autoptr(GArray) literals = expression_literals(expression);
    *clause = (Clause){.name = symbol_intern(uses->name)};
    if (literals->len == 1)
        clause->value = g_array_index(literals, Scalar, 0);
    if (clause->value.kind == SCALAR_NUMBER && strchr(source + uses->end, '-'))
        clause->value.number = -clause->value.number;
    if (clause->value.kind == SCALAR_TEXT)
        clause->value.text = symbol_text(symbol_intern(clause->value.text));
    for (; clause->test < TEST_KINDS; clause->test++) {
        g_autofree char *again = clause_text(clause, false);
        if (strcmp(again, source) == 0)
            return true;
    }
    return false;
}

bool step_clauses(const Step *step, Clauses *clauses) {
    *clauses = (Clauses){0};
    if (step->test != IF_EXPRESSION) {
        for (ClauseTest test = 0; test < TEST_KINDS; test++)
            if (tests[test].old_form == step->test)
                *clauses = (Clauses){{{step->subject, test, step->expected}}, .count = 1};
        return step->test != IF_UNKNOWN;
    }
    clauses->is_any = strstr(symbol_text(step->condition), joint(true));
    g_auto(GStrv) each =
        g_strsplit(symbol_text(step->condition), joint(clauses->is_any), MOST_CLAUSES);
    for (; each[clauses->count]; clauses->count++)
        if (!read_clause(each[clauses->count], &clauses->at[clauses->count]))
            return false;
    return clauses->count > 0;
}

void step_set_condition(Step *step, const char *expression) {
    step->test = *expression ? IF_EXPRESSION : IF_ALWAYS;
    step->condition = *expression ? symbol_intern(expression) : 0;
    step->subject = step->unknown_test = step->unknown_test_keys = 0;
    step->expected = (Scalar){0};
}

void step_set_clauses(Step *step, const Clauses *clauses) {
    const Clause *first = &clauses->at[0];
    const bool has_old_form = clauses->count == 1 && tests[first->test].old_form != IF_EXPRESSION;
    g_autofree char *source = has_old_form ? g_strdup("") : clauses_text(clauses, false);
    step_set_condition(step, source);
    if (!has_old_form)
        return;
    step->test = tests[first->test].old_form;
    step->subject = first->name;
    if (first->test == TEST_EQUALS)
        step->expected = first->value;
}

static char *condition_text(const Step *step, bool in_words) {
    Clauses clauses;
    return step_clauses(step, &clauses) ? clauses_text(&clauses, in_words)
                                        : g_strdup(symbol_text(step->condition));
}

char *condition_source(const Step *step) {
    return condition_text(step, false);
}

char *condition_words(const Step *step) {
    return condition_text(step, true);
}

/* + would join a text to the amount. */
static char *augend(const char *name, bool holds_text) {
    g_autofree char *spelled = expression_spell_name(name);
    return g_strdup_printf(holds_text ? "number(%s) + " : "%s + ", spelled);
}

Symbol addition_to(const char *name, bool holds_text, double amount) {
    g_autofree char *start = augend(name, holds_text);
    g_autofree char *source = g_strconcat(start, number_text_full(amount).text, NULL);
    return symbol_intern(source);
}

double amount_added(Symbol expression, const char *name) {
    const char *source = symbol_text(expression);
    for (int holds_text = 0; *name && holds_text <= 1; holds_text++) {
        g_autofree char *start = augend(name, holds_text);
        if (g_str_has_prefix(source, start))
            return scalar_to_number((Scalar){SCALAR_TEXT, .text = source + strlen(start)});
    }
    return NAN;
}
