/* How far long work has come. Another thread may watch it, and cancel it.
 *
 * Cancelled work may hurry to its end with any result, which its caller drops. So nothing that is
 * made after a cancel may be kept in a cache. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* Each function takes NULL for work that nobody watches. */
typedef struct Progress {
    void (*report)(struct Progress *progress); /* may be NULL */
    _Atomic double fraction;
    atomic_bool is_cancelled;
    double stage_start, stage_end;
} Progress;

/* The progress of this thread's work, for code that lies too deep in the work to be handed it. */
extern _Thread_local Progress *progress_here;

/* Reports that the work is no further, as while it waits. Returns whether to go on. */
static inline bool progress_goes_on(Progress *progress) {
    if (progress && progress->report)
        progress->report(progress);
    return !progress || !progress->is_cancelled;
}

/* Whether this thread's work has been cancelled. */
static inline bool work_is_cancelled(void) {
    return progress_here && progress_here->is_cancelled;
}

/* Starts a stage that will bring the whole to `end`. */
static inline void progress_stage(Progress *progress, double end) {
    if (!progress)
        return;
    progress->stage_start = progress->fraction;
    progress->stage_end = end;
}

/* Reports that `done` of the stage's `all` steps are finished. Returns whether to go on. */
static inline bool progress_step(Progress *progress, size_t done, size_t all) {
    if (!progress)
        return true;
    progress->fraction = progress->stage_start +
                         (progress->stage_end - progress->stage_start) * (double)done / (double)all;
    return progress_goes_on(progress);
}
