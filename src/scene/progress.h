/* How far long work has come. Whoever waits for it gets a turn at each report, and may cancel it.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Each function takes NULL for work that nobody watches. */
typedef struct Progress {
    void (*report)(struct Progress *progress);
    double fraction;
    bool is_cancelled;
    double stage_start, stage_end;
} Progress;

/* Starts a stage that will bring the whole to `end`. */
static inline void progress_stage(Progress *progress, double end) {
    if (!progress)
        return;
    progress->stage_start = progress->fraction;
    progress->stage_end = end;
}

/* Reports that `done` of the stage's `all` steps are. Returns whether to go on. */
static inline bool progress_step(Progress *progress, size_t done, size_t all) {
    if (!progress)
        return true;
    progress->fraction = progress->stage_start +
                         (progress->stage_end - progress->stage_start) * (double)done / (double)all;
    progress->report(progress);
    return !progress->is_cancelled;
}
