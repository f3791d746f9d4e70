/* What an experiment's figures come to, in plain words. The caller frees each result. */
#pragma once

#include "inspect/cost/experiment.h"

char *verdict_in_short(const Timing timings[TRIAL_COUNT]);
char *verdict_on_one_type(const Timing timings[TRIAL_COUNT]);
char *verdict_on_a_mix(const Timing timings[TRIAL_COUNT]);
