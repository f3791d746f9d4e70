/* The benchmark: jobs that a user does, each timed in drawings of several sizes. They drive the
 * whole app through tests/support/driver.h, so a time includes painting the window but not showing
 * it. */
#pragma once

#include "support/driver.h"

typedef struct {
    const char *name;
    /* Does the job in a drawing of about `count` objects, and gives its time in milliseconds. */
    double (*run)(size_t count);
} Job;

/* What is in brackets in the running job's name, which tells apart jobs that share a `run`. */
const char *job_subject(void);

/* Each list ends with a job that has no name. */
extern const Job view_jobs[], edit_jobs[], whole_jobs[], panel_jobs[], layout_jobs[], play_jobs[],
    file_jobs[], journal_jobs[], image_jobs[], import_jobs[], exchange_jobs[], git_jobs[],
    dispatch_jobs[];

/* Milliseconds, from any start. */
double now_ms(void);

/* How long the statements take. */
#define TIME_OF(...)                                                                               \
    __extension__({                                                                                \
        const double started = now_ms();                                                           \
        __VA_ARGS__;                                                                               \
        now_ms() - started;                                                                        \
    })

/* The median time of `step`, called with 0, 1, 2 and so on. A job that calls this is held to
 * the budget for what is done continuously. */
double median_step(void (*step)(int number));

/* The median step of a drag from there. */
double drag_from(Point at);

/* Inside a shape of a diagram, and clear of its text. */
Point top_of(const char *id);

/* Drawings, as what is between the brackets of "objects". A diagram has shapes "s0", "s1"…, each
 * with a text and an arrow, 300 objects to a 1600 by 1000 view. `keys` go into every shape. */
char *diagram_objects(size_t count, const char *keys);

/* Objects that overlap: a "star" of arrows to one box, or a pile of "ink", "boxes" or "labels". */
char *overlapping_objects(const char *kind, size_t count);

/* Opens a diagram at 100%, with `more` objects on top of it. */
void open_diagram(size_t count, const char *keys, const char *more);
