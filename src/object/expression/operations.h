/* The operators and functions of expressions, as one table. */
#pragma once

#include "object/expression/expression.h"

/* How tightly an operator binds, from loosest to tightest. */
typedef enum {
    PRECEDENCE_NONE, /* a function */
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_NOT,
    PRECEDENCE_COMPARISON,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_SIGN,
} Precedence;

typedef struct {
    const char *name;
    unsigned fewest, most; /* operands */
    Evaluation (*apply)(const Scalar *operands, size_t count);
    Precedence precedence;
    const char *usage; /* of a function, for messages and completion */
} Operation;

/* Up to one with no name. */
extern const Operation operations[];

/* Copies the value's text. */
Evaluation evaluation_of(Scalar value);

/* Whether it gives only a flag that says something about the content of its operands. */
bool operation_only_tests(const Operation *operation);
