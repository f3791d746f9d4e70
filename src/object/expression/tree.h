/* What the parser makes, for the files of this folder. */
#pragma once

#include "object/expression/operations.h"

/* A literal, a name, or an operation on the `count` values that the terms before it give. */
typedef struct {
    const Operation *operation;
    unsigned count;
    const char *name;
    bool is_tested; /* as for NameLookup */
    Scalar literal;
} Term;

struct Expression {
    GArray *terms; /* in postfix order, so evaluating needs no recursion */
    GArray *uses;  /* of NameUse */
    GPtrArray *texts;
};

/* The length of the word that the text starts with, which may be 0. */
size_t word_length(const char *text);

bool is_keyword(const char *word);

/* The first of the terms that make up the value which `last` gives. */
const Term *first_term(const Term *last);
