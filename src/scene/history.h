/* The undo stack: committed transactions, each with what was selected before and after it. */
#pragma once

#include "scene/transaction.h"

/* All zero is an empty history of a saved document. */
typedef struct {
    GArray *steps;
    ptrdiff_t done;  /* how many of them are not undone */
    ptrdiff_t saved; /* what `done` was at the last save; negative if that state is gone */
    size_t weight;
} History;

void history_finish(History *history);

/* Takes the transaction, and a reference to each array of ids. Forgets what was undone. */
void history_push(History *history, Transaction *transaction, GArray *before, GArray *after);

/* The steps, done and undone, oldest first. */
ptrdiff_t history_count(const History *history);
Transaction *history_at(const History *history, ptrdiff_t position);

bool history_can_undo(const History *history);
bool history_can_redo(const History *history);

/* Undo and redo each return the ids to select, borrowed. */
GArray *history_undo(History *history, Scene *scene);
GArray *history_redo(History *history, Scene *scene);

void history_mark_saved(History *history);
void history_mark_unsaved(History *history);
bool history_is_saved(const History *history);
