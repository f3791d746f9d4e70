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

/* The boxes fit in the cache, or waiting for memory would hide the calls. */
enum { EXPERIMENT_BOXES = 8000, EXPERIMENT_PASSES = 6, EXPERIMENT_ROUNDS = 21 };

/* Nanoseconds of this thread's processor time for one call, loop included. */
typedef struct {
    double median;
    double low, high; /* the middle half of the rounds lies between these */
} Timing;

/* It starts all zero, and holds figures only between its first round and its last. */
typedef struct {
    int rounds; /* done so far */
    Vec figures;
    double times[TRIAL_COUNT][EXPERIMENT_ROUNDS];
    long totals[TRIAL_COUNT]; /* what each computed */
} Experiment;

/* Makes EXPERIMENT_PASSES over the figures in each way. Returns whether rounds remain. */
bool experiment_run_round(Experiment *experiment);

/* After at least one round. */
Timing experiment_timing(const Experiment *experiment, Trial trial);

void experiment_finish(Experiment *experiment);
