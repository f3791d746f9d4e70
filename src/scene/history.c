#include "scene/history.h"

/* The oldest steps are forgotten once they hold this many bytes together. */
static const size_t BUDGET = (size_t)256 << 20;

typedef struct {
    Transaction *transaction;
    GArray *before, *after;
    size_t weight;
} HistoryStep;

static HistoryStep *step_at(const History *history, ptrdiff_t position) {
    return &g_array_index(history->steps, HistoryStep, position);
}

ptrdiff_t history_count(const History *history) {
    return history->steps ? (ptrdiff_t)history->steps->len : 0;
}

Transaction *history_at(const History *history, ptrdiff_t position) {
    return step_at(history, position)->transaction;
}

static void forget(History *history, ptrdiff_t position) {
    const HistoryStep *step = step_at(history, position);
    history->weight -= step->weight;
    transaction_free(step->transaction);
    g_array_unref(step->before);
    g_array_unref(step->after);
    g_array_remove_index(history->steps, (guint)position);
}

static void forget_from(History *history, ptrdiff_t position) {
    while (history_count(history) > position)
        forget(history, history_count(history) - 1);
}

void history_finish(History *history) {
    forget_from(history, 0);
    g_clear_pointer(&history->steps, g_array_unref);
    *history = (History){0};
}

void history_push(History *history, Transaction *transaction, GArray *before, GArray *after) {
    if (!history->steps)
        history->steps = g_array_new(FALSE, FALSE, sizeof(HistoryStep));
    forget_from(history, history->done);
    if (history->saved > history->done)
        history->saved = -1;
    const HistoryStep step = {transaction, g_array_ref(before), g_array_ref(after),
                              transaction_weight(transaction)};
    g_array_append_val(history->steps, step);
    history->weight += step.weight;
    for (history->done++; history->weight > BUDGET && history->done > 1; history->done--) {
        forget(history, 0);
        history->saved--;
    }
}

bool history_can_undo(const History *history) {
    return history->done > 0;
}

bool history_can_redo(const History *history) {
    return history->done < history_count(history);
}

GArray *history_undo(History *history, Scene *scene) {
    const HistoryStep *step = step_at(history, --history->done);
    transaction_swap(step->transaction, scene);
    return step->before;
}

GArray *history_redo(History *history, Scene *scene) {
    const HistoryStep *step = step_at(history, history->done++);
    transaction_swap(step->transaction, scene);
    return step->after;
}

void history_mark_saved(History *history) {
    history->saved = history->done;
}

void history_mark_unsaved(History *history) {
    history->saved = -1;
}

bool history_is_saved(const History *history) {
    return history->saved == history->done;
}
