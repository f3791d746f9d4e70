/* Times each way of making a call, a short round at a time. */
#pragma once

#include "inspect/cost/figures.h"

typedef enum {
    /* On figures of one type. */
    TRIAL_INLINED,
    TRIAL_DIRECT,
    TRIAL_DYN,
    /* On a mix of every type. */
    TRIAL_SWITCH_SHUFFLED,
    TRIAL_DYN_SHUFFLED,
    TRIAL_DYN_SORTED,
    TRIAL_COUNT,
} Trial;

enum { EXPERIMENT_BOXES = 20000, EXPERIMENT_ROUNDS = 21, EXPERIMENT_CALLS = 100000 };

/* Nanoseconds of this thread's processor time for one call, loop included. */
typedef struct {
    double median;
    double low, high; /* the middle half of the rounds lies between these */
} Timing;

typedef enum { ORDER_ONE_TYPE, ORDER_SHUFFLED, ORDER_SORTED, ORDER_COUNT } Order;

/* It starts as {.boxes = N}, and holds figures only between its first round and its last. */
typedef struct {
    size_t boxes;
    int rounds; /* done so far */
    Vec figures[ORDER_COUNT];
    double times[TRIAL_COUNT][EXPERIMENT_ROUNDS];
    long totals[TRIAL_COUNT]; /* what each computed */
} Experiment;

/* Makes about EXPERIMENT_CALLS calls in each way. Returns whether rounds remain. */
bool experiment_run_round(Experiment *experiment);

/* After at least one round. */
Timing experiment_timing(const Experiment *experiment, Trial trial);

void experiment_finish(Experiment *experiment);
