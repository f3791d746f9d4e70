/* The common conditions and sums of steps as choices, so that they need no typing of code. They are
 * saved as expressions, and read back from those that have just this form. */
#pragma once

#include "object/value.h"

typedef enum {
    TEST_FILLED,
    TEST_EMPTY,
    TEST_CHECKED,
    TEST_UNCHECKED,
    TEST_EMAIL,
    TEST_NO_EMAIL,
    TEST_EQUALS, /* from here on they have a value */
    TEST_DIFFERS,
    TEST_MORE,
    TEST_LESS,
    TEST_KINDS
} ClauseTest;

/* Its text is a symbol's. */
typedef struct {
    Symbol name;
    ClauseTest test;
    Scalar value;
} Clause;

enum { MOST_CLAUSES = 4 };

typedef struct {
    Clause at[MOST_CLAUSES];
    size_t count;
    bool is_any; /* they are joined by "or", and not by "and" */
} Clauses;

/* Such as "is filled". */
const char *clause_test_words(ClauseTest test);

/* Returns false if the condition is some other expression, or unknown. */
bool step_clauses(const Step *step, Clauses *clauses);

/* One clause that 0.3 has a form for is saved in that form. */
void step_set_clauses(Step *step, const Clauses *clauses);

/* An empty expression is no condition. */
void step_set_condition(Step *step, const char *expression);

/* The condition as an expression, and in words; for the caller to free. */
char *condition_source(const Step *step);
char *condition_words(const Step *step);

/* The expression that adds to the value with that name. */
Symbol addition_to(const char *name, bool holds_text, double amount);

/* What the expression adds to the value with that name; NAN if it does something else. */
double amount_added(Symbol expression, const char *name);
