#include "object/expression/operations.h"

#include "base/decimal.h"

#include <string.h>

enum { MOST_PLACES = 9 };

Evaluation evaluation_of(Scalar value) {
    if (value.kind == SCALAR_TEXT)
        value.text = g_strdup(value.text);
    return (Evaluation){.value = value};
}

static Evaluation flag(bool value) {
    return (Evaluation){.value = {SCALAR_FLAG, .flag = value}};
}

/* Dividing by zero gives no value, which shows as nothing. */
static Evaluation number(double value) {
    return (Evaluation){.value = {isfinite(value) ? SCALAR_NUMBER : SCALAR_NONE, .number = value}};
}

static Evaluation taken_text(const char *value) {
    return (Evaluation){.value = {SCALAR_TEXT, .text = value}};
}

/* What is no number counts as 0, so that an empty field does not spoil a total. */
static double amount(Scalar value) {
    const double result = scalar_to_number(value);
    return isnan(result) ? 0 : result;
}

#define OPERATION(name) static Evaluation name(const Scalar *in, size_t count G_GNUC_UNUSED)

OPERATION(add) {
    if (in[0].kind != SCALAR_TEXT && in[1].kind != SCALAR_TEXT)
        return number(amount(in[0]) + amount(in[1]));
    g_autofree char *a = scalar_to_text(in[0]), *b = scalar_to_text(in[1]);
    if (g_utf8_strlen(a, -1) + g_utf8_strlen(b, -1) > EXPRESSION_TEXT_LIMIT)
        return (Evaluation){.is_refused = true};
    return taken_text(g_strconcat(a, b, NULL));
}

OPERATION(subtract) {
    return number(count == 1 ? 0 - amount(in[0]) : amount(in[0]) - amount(in[1]));
}

OPERATION(multiply) {
    return number(amount(in[0]) * amount(in[1]));
}

OPERATION(divide) {
    return number(amount(in[0]) / amount(in[1]));
}

OPERATION(modulo) {
    return number(fmod(amount(in[0]), amount(in[1])));
}

/* The margin makes 0.1 + 0.2 equal to 0.3. */
static int compare_numbers(double a, double b) {
    return fabs(a - b) <= 1e-14 * fmax(fmax(fabs(a), fabs(b)), 1) ? 0 : a < b ? -1 : 1;
}

static int compare_texts(Scalar a, Scalar b) {
    g_autofree char *first = scalar_to_text(a), *second = scalar_to_text(b);
    return strcmp(first, second);
}

static bool are_equal(Scalar a, Scalar b) {
    if (a.kind == SCALAR_FLAG || b.kind == SCALAR_FLAG)
        return scalar_to_flag(a) == scalar_to_flag(b);
    if (a.kind == SCALAR_NUMBER || b.kind == SCALAR_NUMBER)
        return compare_numbers(scalar_to_number(a), scalar_to_number(b)) == 0;
    return compare_texts(a, b) == 0;
}

/* Two fields that hold numbers compare as numbers, and other texts, such as dates, by letter. */
static int order(const Scalar *in) {
    const bool are_texts = in[0].kind == SCALAR_TEXT && in[1].kind == SCALAR_TEXT;
    return are_texts && (isnan(scalar_to_number(in[0])) || isnan(scalar_to_number(in[1])))
               ? compare_texts(in[0], in[1])
               : compare_numbers(amount(in[0]), amount(in[1]));
}

OPERATION(equal) {
    return flag(are_equal(in[0], in[1]));
}

OPERATION(unequal) {
    return flag(!are_equal(in[0], in[1]));
}

OPERATION(less) {
    return flag(order(in) < 0);
}

OPERATION(at_most) {
    return flag(order(in) <= 0);
}

OPERATION(greater) {
    return flag(order(in) > 0);
}

OPERATION(at_least) {
    return flag(order(in) >= 0);
}

OPERATION(both) {
    return flag(scalar_to_flag(in[0]) && scalar_to_flag(in[1]));
}

OPERATION(either) {
    return flag(scalar_to_flag(in[0]) || scalar_to_flag(in[1]));
}

OPERATION(negate) {
    return flag(!scalar_to_flag(in[0]));
}

OPERATION(choose) {
    return evaluation_of(in[scalar_to_flag(in[0]) ? 1 : 2]);
}

OPERATION(length) {
    g_autofree char *text = scalar_to_text(in[0]);
    return number((double)g_utf8_strlen(text, -1));
}

OPERATION(contains) {
    g_autofree char *text = scalar_to_text(in[0]), *part = scalar_to_text(in[1]);
    return flag(strstr(text, part) != NULL);
}

OPERATION(is_email) {
    g_autofree char *text = scalar_to_text(in[0]);
    return flag(text_is_email(text));
}

static int places_in(const Scalar *in, size_t count) {
    return count > 1 ? (int)CLAMP(amount(in[1]), 0, MOST_PLACES) : 0;
}

OPERATION(rounded) {
    return number(decimal_round(amount(in[0]), places_in(in, count)));
}

OPERATION(fixed) {
    return taken_text(g_strdup(number_text_fixed(amount(in[0]), places_in(in, count)).text));
}

OPERATION(as_number) {
    return number(amount(in[0]));
}

static Evaluation extreme(double (*pick)(double, double), const Scalar *in, size_t count) {
    double result = amount(in[0]);
    for (size_t i = 1; i < count; i++)
        result = pick(result, amount(in[i]));
    return number(result);
}

OPERATION(least) {
    return extreme(fmin, in, count);
}

OPERATION(greatest) {
    return extreme(fmax, in, count);
}

/* An operator that starts another, as < starts <=, comes after it. */
const Operation operations[] = {
    {"or", 2, 2, either, .precedence = PRECEDENCE_OR},
    {"and", 2, 2, both, .precedence = PRECEDENCE_AND},
    {"not", 1, 1, negate, .precedence = PRECEDENCE_NOT},
    {"==", 2, 2, equal, .precedence = PRECEDENCE_COMPARISON},
    {"!=", 2, 2, unequal, .precedence = PRECEDENCE_COMPARISON},
    {"<=", 2, 2, at_most, .precedence = PRECEDENCE_COMPARISON},
    {"<", 2, 2, less, .precedence = PRECEDENCE_COMPARISON},
    {">=", 2, 2, at_least, .precedence = PRECEDENCE_COMPARISON},
    {">", 2, 2, greater, .precedence = PRECEDENCE_COMPARISON},
    {"+", 2, 2, add, .precedence = PRECEDENCE_SUM},
    {"-", 2, 2, subtract, .precedence = PRECEDENCE_SUM},
    {"*", 2, 2, multiply, .precedence = PRECEDENCE_PRODUCT},
    {"/", 2, 2, divide, .precedence = PRECEDENCE_PRODUCT},
    {"%", 2, 2, modulo, .precedence = PRECEDENCE_PRODUCT},
    {"-", 1, 1, subtract, .precedence = PRECEDENCE_SIGN},
    {"if", 3, 3, choose, .usage = "if(condition, then, else)"},
    {"length", 1, 1, length, .usage = "length(text)"},
    {"contains", 2, 2, contains, .usage = "contains(text, part)"},
    {"is_email", 1, 1, is_email, .usage = "is_email(text)"},
    {"number", 1, 1, as_number, .usage = "number(text)"},
    {"round", 1, 2, rounded, .usage = "round(number, places)"},
    {"fixed", 2, 2, fixed, .usage = "fixed(number, places)"},
    {"min", 1, EXPRESSION_TERM_LIMIT, least, .usage = "min(a, b, …)"},
    {"max", 1, EXPRESSION_TERM_LIMIT, greatest, .usage = "max(a, b, …)"},
    {0},
};

bool operation_only_tests(const Operation *operation) {
    return operation->precedence == PRECEDENCE_COMPARISON ||
           g_strv_contains((const char *const[]){"contains", "is_email", NULL}, operation->name);
}
