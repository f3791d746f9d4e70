/* What a call costs: the experiment of the overlay's Cost tab, which has its own size. A call's
 * time in nanoseconds is that of a million in milliseconds. */
#include "bench.h"

#include "inspect/cost/experiment.h"

static double time_calls(size_t count, Trial trial) {
    (void)count;
    Experiment experiment = {0};
    while (experiment_run_round(&experiment))
        continue;
    return experiment_timing(&experiment, trial).median;
}

static double inlined_calls(size_t count) {
    return time_calls(count, TRIAL_INLINED);
}

static double static_calls(size_t count) {
    return time_calls(count, TRIAL_DIRECT);
}

static double dynamic_calls(size_t count) {
    return time_calls(count, TRIAL_DYN);
}

static double switched_calls(size_t count) {
    return time_calls(count, TRIAL_SWITCH_SHUFFLED);
}

static double mixed_calls(size_t count) {
    return time_calls(count, TRIAL_DYN_SHUFFLED);
}

const Job dispatch_jobs[] = {
    {"a million calls, inlined", inlined_calls},
    {"a million calls, static", static_calls},
    {"a million calls, dynamic, one type", dynamic_calls},
    {"a million calls, a switch, four types", switched_calls},
    {"a million calls, dynamic, four types", mixed_calls},
    {0},
};
