#include "support/skips.h"

#include <check.h>
#include <glib.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

/* Shared with the process that Check forks for each test. */
static struct {
    int count;
    pid_t last;
    bool lacks_a_tool;
} * skips;

void skips_start(void) {
    skips = mmap(NULL, sizeof *skips, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    g_assert(skips != MAP_FAILED);
}

static void count(const char *reason) {
    fprintf(stderr, "Skipped %s: %s\n", tcase_name(), reason);
    skips->count += skips->last != getpid();
    skips->last = getpid();
}

void skip(const char *reason) {
    count(reason);
    skips->lacks_a_tool = true;
}

void skip_for_samples(void) {
    count("../shared/samples is absent");
}

int skips_count(bool *are_allowed) {
    *are_allowed = !skips->lacks_a_tool || !g_getenv("CI");
    return skips->count;
}
