/* Runs the jobs whose names hold the text in $ONLY, and prints a row for each. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WINDOW_WIDTH = 1920, WINDOW_HEIGHT = 1080, STEPS = 21, MAX_JOBS = 100 };

static const size_t counts[] = {100, 10000, 100000};
static const Job *chosen[MAX_JOBS];

double now_ms(void) {
    return (double)g_get_monotonic_time() / 1000;
}

static int compare_times(const void *a, const void *b) {
    const double *first = a, *second = b;
    return (*first > *second) - (*first < *second);
}

double median_step(void (*step)(int number)) {
    double times[STEPS];
    for (int i = 0; i < STEPS; i++)
        times[i] = TIME_OF(step(i));
    qsort(times, STEPS, sizeof *times, compare_times);
    return times[STEPS / 2];
}

START_TEST(time_job)
{
    printf("| %-36s |", chosen[_i]->name);
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        restart_app(WINDOW_WIDTH, WINDOW_HEIGHT);
        printf(" %8.1f |", chosen[_i]->run(counts[i]));
    }
    printf("\n");
}
END_TEST

Suite *suite(void) {
    static const Job *const lists[] = {view_jobs,   edit_jobs,    play_jobs,
                                       file_jobs,   journal_jobs, image_jobs,
                                       import_jobs, git_jobs,     dispatch_jobs};
    const char *only = g_getenv("ONLY") ? g_getenv("ONLY") : "";
    int count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const Job *job = lists[i]; job->name && count < MAX_JOBS; job++)
            if (strstr(job->name, only))
                chosen[count++] = job;

    printf("| %-36s |", "Milliseconds, with this many objects");
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        printf(" %8zu |", counts[i]);
    printf("\n|---|--:|--:|--:|\n");
    TCase *jobs;
    Suite *made = suite_with_app("bench", &jobs);
    tcase_add_loop_test(jobs, time_job, 0, count);
    return made;
}
