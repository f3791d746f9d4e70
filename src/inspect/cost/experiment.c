#include "inspect/cost/experiment.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const struct {
    Total *total;
    Order order;
} trials[TRIAL_COUNT] = {
    [TRIAL_INLINED] = {total_square, ORDER_ONE_TYPE},
    [TRIAL_DIRECT] = {total_called, ORDER_ONE_TYPE},
    [TRIAL_DYN] = {total_dyn, ORDER_ONE_TYPE},
    [TRIAL_SWITCH_SHUFFLED] = {total_switch, ORDER_SHUFFLED},
    [TRIAL_DYN_SHUFFLED] = {total_dyn, ORDER_SHUFFLED},
    [TRIAL_DYN_SORTED] = {total_dyn, ORDER_SORTED},
};

static void fill(Vec *figures, size_t count, Order order) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < count; i++) {
        const FigureKind kind = order == ORDER_ONE_TYPE ? FIGURE_SQUARE
                                : order == ORDER_SORTED
                                    ? (FigureKind)(i * FIGURE_KINDS / count)
                                    : (FigureKind)g_rand_int_range(random, 0, FIGURE_KINDS);
        const int side = (int)(i % 100) + 2;
        vec_push(figures, figure_new(kind, side, side + 1, side + 2));
    }
}

static double processor_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void run_trial(Experiment *experiment, Trial trial) {
    const Vec *figures = &experiment->figures[trials[trial].order];
    const size_t passes = MAX(EXPERIMENT_CALLS / figures->length, 1);
    /* Through a volatile pointer, so that no pass can be left out. */
    Total *volatile total = trials[trial].total;
    experiment->totals[trial] = total(figures); /* which warms the caches */
    const double start = processor_ns();
    for (size_t i = 0; i < passes; i++)
        total(figures);
    experiment->times[trial][experiment->rounds] =
        (processor_ns() - start) / (double)(passes * figures->length);
}

bool experiment_run_round(Experiment *experiment) {
    g_return_val_if_fail(experiment->boxes > 0 && experiment->rounds < EXPERIMENT_ROUNDS, false);
    for (Order order = 0; order < ORDER_COUNT && experiment->rounds == 0; order++)
        fill(&experiment->figures[order], experiment->boxes, order);
    for (Trial trial = 0; trial < TRIAL_COUNT; trial++)
        run_trial(experiment, trial);
    if (++experiment->rounds == EXPERIMENT_ROUNDS)
        experiment_finish(experiment);
    return experiment->rounds < EXPERIMENT_ROUNDS;
}

static int compare_times(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

Timing experiment_timing(const Experiment *experiment, Trial trial) {
    const size_t count = (size_t)experiment->rounds;
    double times[EXPERIMENT_ROUNDS];
    memcpy(times, experiment->times[trial], sizeof times);
    qsort(times, count, sizeof *times, compare_times);
    return (Timing){times[count / 2], times[count / 4], times[count * 3 / 4]};
}

void experiment_finish(Experiment *experiment) {
    for (Order order = 0; order < ORDER_COUNT; order++)
        vec_finish(&experiment->figures[order]);
}
