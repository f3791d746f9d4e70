#include "inspect/cost/experiment.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef enum { ORDER_ONE_TYPE, ORDER_SHUFFLED, ORDER_SORTED } Order;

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

/* Each pass has a new shuffle, since a processor learns even a long one that is repeated. */
static void deal(Vec *figures, Order order, int seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    for (size_t i = 0; i < figures->length; i++) {
        const size_t kind = order == ORDER_ONE_TYPE ? FIGURE_SQUARE
                            : order == ORDER_SORTED ? i * FIGURE_KINDS / figures->length
                                                    : g_rand_int(random) % FIGURE_KINDS;
        figure_change(&figures->items[i], (FigureKind)kind);
    }
}

static double processor_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void run_trial(Experiment *experiment, Trial trial) {
    double time = 0;
    for (int pass = 0; pass < EXPERIMENT_PASSES; pass++) {
        deal(&experiment->figures, trials[trial].order,
             experiment->rounds * EXPERIMENT_PASSES + pass);
        const double start = processor_ns();
        experiment->totals[trial] = trials[trial].total(&experiment->figures);
        time += processor_ns() - start;
    }
    experiment->times[trial][experiment->rounds] = time / (EXPERIMENT_PASSES * EXPERIMENT_BOXES);
}

bool experiment_run_round(Experiment *experiment) {
    g_return_val_if_fail(experiment->rounds < EXPERIMENT_ROUNDS, false);
    while (experiment->figures.length < EXPERIMENT_BOXES)
        vec_push(&experiment->figures, figure_new(FIGURE_SQUARE, 3, 4, 5));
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
    vec_finish(&experiment->figures);
}
