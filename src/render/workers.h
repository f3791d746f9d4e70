/* Runs a job on every core. */
#pragma once

#include "trait/type.h"

/* Job: a closure that many threads may call at once, like Rust's Fn(usize) + Sync. */
typedef struct {
    AnyVTable any;
    void (*run)(const void *self, size_t part);
} JobVTable;

DECLARE_DYN(Job);

/* How many threads run a job, the caller's included. */
unsigned workers_count(void);

/* Runs each part below `count` once, in any order and on any thread, the caller's included.
 * Returns when all are done. Not for two threads at once. */
void workers_run(DynJob job, size_t count);
