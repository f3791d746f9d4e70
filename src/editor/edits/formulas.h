/* Help with typing an expression, which users know as a formula. */
#pragma once

#include "scene/scene.h"

/* What is wrong with it for the object `user`, for the caller to free; NULL if nothing is. `at` is
 * set to the byte offset of the fault, and may be NULL. */
char *formula_fault(Scene *scene, size_t user, const char *source, size_t *at);

typedef struct {
    char *text;  /* what replaces the word that is being typed */
    char *title; /* how a list shows it */
} Completion;

/* The names and functions that start with the word which ends at `caret`, as an array of
 * Completion. `start` is set to where that word begins. `names` is a table whose keys are the
 * drawing's names. */
GArray *formula_completions(GHashTable *names, const char *source, size_t caret, size_t *start);
