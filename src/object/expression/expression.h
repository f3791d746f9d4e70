/* Expressions: the small language of bindings, conditions, steps and {= ...} in text. It has no
 * loops, so the work of an expression is bounded by its length.
 *
 * Only this module parses. A web page gets the tree as JSON, and assets/html/expression.js
 * evaluates it; tests/cases/expressions.json holds both evaluators to the same results. */
#pragma once

#include "object/value.h"

enum {
    EXPRESSION_TERM_LIMIT = 1000,
    EXPRESSION_DEPTH_LIMIT = 64,
    EXPRESSION_TEXT_LIMIT = 10000, /* characters in a text that + has joined */
};

typedef struct Expression Expression;

/* An error whose code is the byte offset of the fault in the source. */
#define EXPRESSION_ERROR (g_quark_from_static_string("dyndraw-expression"))

Expression *expression_parse(const char *source, GError **error);

/* Parses up to a closing brace, and points `end` past it. It reads what follows "{=" in a text. */
Expression *expression_parse_to_brace(const char *source, const char **end, GError **error);

void expression_free(Expression *expression);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Expression, expression_free)

/* One use of a name, and the bytes of the source that spell it. */
typedef struct {
    const char *name;
    size_t start, end;
} NameUse;

/* The uses of names, in the order of the source. They are borrowed. */
const NameUse *expression_names(const Expression *expression, size_t *count);

/* The name, borrowed, if the expression is nothing but that; otherwise NULL. */
const char *expression_sole_name(const Expression *expression);

/* How a name is written: bare if it is one word, and otherwise in braces. For the caller to free.
 */
char *expression_spell_name(const char *name);

/* How a value is written. For the caller to free. */
char *expression_spell_value(Scalar value);

/* The source with its names replaced as `renames` maps them, for the caller to free. */
char *expression_rename(const Expression *expression, const char *source, GHashTable *renames);

/* Gives a name's value, whose text need only last until the next call; SCALAR_NONE if unknown. A
 * use that `is_tested` is within a comparison or the like, so its value cannot end up in the
 * result. */
typedef Scalar (*NameLookup)(void *context, const char *name, bool is_tested);

/* A value that owns its text. */
typedef struct {
    Scalar value;
    bool is_refused; /* a text grew past EXPRESSION_TEXT_LIMIT, and there is no value */
} Evaluation;

void evaluation_finish(Evaluation *evaluation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Evaluation, evaluation_finish)

Evaluation expression_evaluate(const Expression *expression, NameLookup lookup, void *context);

typedef struct {
    /* Writes the members that stand for a name. */
    void (*put_name)(void *context, GString *out, const char *name, bool is_tested);
    /* For a name that is compared with a literal by == or !=. If that must not be written, it gives
     * a digest of it for the caller to free, and otherwise NULL. */
    char *(*digest)(void *context, const char *name, Scalar literal);
    void *context;
} NameWriter;

/* Writes the tree with json_writer.h: a literal as itself, a name as an object, and an operation as
 * a list of its name and its operands. A name that is compared with a digest gets "digest":true.
 * With no writer, a name is {"name": ...}. */
void expression_put_json(GString *out, const char *key, const Expression *expression,
                         const NameWriter *writer);

/* A literal, or else a name. Its texts are borrowed. */
typedef struct {
    const char *name;
    Scalar literal;
} Ingredient;

/* The Ingredients that are not only tested, and so may be its result. */
GArray *expression_results(const Expression *expression);

/* The literals, as Scalars that borrow their texts. */
GArray *expression_literals(const Expression *expression);
