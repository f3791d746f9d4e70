/* Runs the jobs whose names hold the text in $ONLY, and prints a row for each, with the targets
 * that it misses. With CLOCK=cpu it counts processor time, which a busy machine disturbs less. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WINDOW_WIDTH = 1920, WINDOW_HEIGHT = 1080, STEPS = 21, MAX_JOBS = 200 };

/* In milliseconds. File work may take longer, since it shows its progress. */
enum { STEP_BUDGET = 8, ONE_OFF_BUDGET = 100 };

/* For ten times the objects. A time under a millisecond is too noisy to grow from. */
static const double GROWTH_LIMIT = 12, NOISE_MS = 1;

enum { SIZES = 3 };
static const size_t counts[SIZES] = {100, 10000, 100000};

typedef struct {
    const Job *job;
    bool is_file_work;
} Row;

static Row rows[MAX_JOBS];
static const Row *running;
static bool took_steps;
static clockid_t clock_in_use = CLOCK_MONOTONIC;

double now_ms(void) {
    struct timespec now;
    clock_gettime(clock_in_use, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

const char *job_subject(void) {
    const char *start = strchr(running->job->name, '(') + 1;
    g_autofree char *subject = g_strndup(start, strcspn(start, ")"));
    return g_intern_string(subject);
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
    took_steps = true;
    return times[STEPS / 2];
}

static void print_misses(const double times[SIZES]) {
    const int budget = took_steps ? STEP_BUDGET : ONE_OFF_BUDGET;
    double slowest = times[0], growth = 0;
    for (size_t i = 1; i < SIZES; i++) {
        const double tenfolds = log10((double)counts[i] / (double)counts[i - 1]);
        slowest = fmax(slowest, times[i]);
        growth = fmax(growth, pow(times[i] / fmax(times[i - 1], NOISE_MS), 1 / tenfolds));
    }
    const bool is_over = slowest > budget && (took_steps || !running->is_file_work);
    if (is_over)
        printf(" over %d ms", budget);
    if (round(growth) > GROWTH_LIMIT)
        printf("%s grows %.0f-fold", is_over ? "," : "", growth);
}

START_TEST(time_job)
{
    double times[SIZES];
    running = &rows[_i];
    took_steps = false;
    printf("| %-44s |", running->job->name);
    for (size_t i = 0; i < SIZES; i++) {
        restart_app(WINDOW_WIDTH, WINDOW_HEIGHT);
        times[i] = running->job->run(counts[i]);
        printf(" %8.1f |", times[i]);
    }
    print_misses(times);
    printf(" |\n");
}
END_TEST

static int choose_rows(const char *only) {
    static const Row lists[] = {{view_jobs, false},    {edit_jobs, false},    {whole_jobs, false},
                                {panel_jobs, false},   {layout_jobs, false},  {play_jobs, false},
                                {file_jobs, true},     {journal_jobs, false}, {image_jobs, true},
                                {import_jobs, true},   {exchange_jobs, true}, {git_jobs, true},
                                {dispatch_jobs, false}};
    int count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const Job *job = lists[i].job; job->name; job++)
            if (strstr(job->name, only)) {
                g_assert(count < MAX_JOBS);
                rows[count++] = (Row){job, lists[i].is_file_work};
            }
    return count;
}

Suite *suite(void) {
    if (g_strcmp0(g_getenv("CLOCK"), "cpu") == 0)
        clock_in_use = CLOCK_PROCESS_CPUTIME_ID;
    printf("| %-44s |", "Milliseconds, with this many objects");
    for (size_t i = 0; i < SIZES; i++)
        printf(" %8zu |", counts[i]);
    printf(" Misses |\n|---|--:|--:|--:|---|\n");
    TCase *jobs;
    Suite *made = suite_with_app("bench", &jobs);
    tcase_set_timeout(jobs, 0);
    tcase_add_loop_test(jobs, time_job, 0, choose_rows(g_getenv("ONLY") ? g_getenv("ONLY") : ""));
    return made;
}
