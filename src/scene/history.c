#include "scene/history.h"

#include "scene/images/history_images.h"

/* The oldest steps are forgotten once they hold this many bytes together. */
static const size_t BUDGET = (size_t)256 << 20;

typedef struct {
    Transaction *transaction;
    GArray *before, *after;
    size_t weight;
    size_t image_weight; /* of those that would be freed with it, were it the oldest */
    bool holds_images;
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
    history->weight -= step->weight + step->image_weight;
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

/* Call when the step has been made, undone or redone. */
static void weigh_images(History *history, HistoryStep *changed) {
    const bool held_images = changed->holds_images;
    changed->holds_images = transaction_holds_images(changed->transaction);
    if (!held_images && !changed->holds_images)
        return;
    g_autoptr(ImageSweep) sweep = image_sweep_new(transaction_scene(changed->transaction));
    for (ptrdiff_t i = history_count(history); i-- > 0;) {
        HistoryStep *step = step_at(history, i);
        history->weight -= step->image_weight;
        step->image_weight = step->holds_images ? image_sweep_step(sweep, step->transaction) : 0;
        history->weight += step->image_weight;
    }
}

void history_push(History *history, Transaction *transaction, GArray *before, GArray *after) {
    if (!history->steps)
        history->steps = g_array_new(FALSE, FALSE, sizeof(HistoryStep));
    forget_from(history, history->done);
    if (history->saved > history->done)
        history->saved = -1;
    const HistoryStep step = {transaction, g_array_ref(before), g_array_ref(after),
                              .weight = transaction_weight(transaction)};
    g_array_append_val(history->steps, step);
    history->weight += step.weight;
    weigh_images(history, step_at(history, history->done));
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
    HistoryStep *step = step_at(history, --history->done);
    transaction_swap(step->transaction, scene);
    weigh_images(history, step);
    return step->before;
}

GArray *history_redo(History *history, Scene *scene) {
    HistoryStep *step = step_at(history, history->done++);
    transaction_swap(step->transaction, scene);
    weigh_images(history, step);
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
