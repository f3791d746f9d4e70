#include "conform/subprocess.h"

#include "catalog/plugin_loader.h"
#include "catalog/soundness.h"
#include "conform/conform.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* In memory that the child shares, so that it outlives a crash. */
typedef struct {
    unsigned patience;
    bool has_finished;
    char circumstances[200];
    char faults[8000]; /* a line each */
} Log;

typedef void Job(const void *subject, Log *log);

static void start_case(void *self, const char *circumstances) {
    Log *log = self;
    g_strlcpy(log->circumstances, circumstances, sizeof log->circumstances);
    alarm(log->patience);
}

static G_NORETURN void run_child(Job *job, const void *subject, Log *log) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    (void)signal(SIGALRM, SIG_DFL);
    start_case(log, "at the start");
    job(subject, log);
    log->has_finished = true;
    (void)fflush(NULL);
    _exit(0);
}

static char *describe_end(int status, const Log *log) {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return g_strdup_printf("it hangs: no answer in %u s (%s)", log->patience,
                               log->circumstances);
    if (WIFSIGNALED(status))
        return g_strdup_printf("it crashes: %s (%s)", g_strsignal(WTERMSIG(status)),
                               log->circumstances);
    return g_strdup_printf("it crashes: the process ends with status %d (%s)", WEXITSTATUS(status),
                           log->circumstances);
}

/* Returns NULL if the job finished, and then copies its log out. */
static char *run_apart(Job *job, const void *subject, Log *result) {
    Log *log = mmap(NULL, sizeof *log, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (log == MAP_FAILED)
        return g_strconcat("it cannot be tried: ", g_strerror(errno), NULL);
    *log = *result;
    (void)fflush(NULL);
    const pid_t child = fork();
    if (child == 0)
        run_child(job, subject, log);
    int status = 0;
    char *fault = NULL;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        fault = g_strconcat("it cannot be tried: ", g_strerror(errno), NULL);
    else if (!log->has_finished)
        fault = describe_end(status, log);
    else
        *result = *log;
    munmap(log, sizeof *log);
    return fault;
}

static void check_type(const void *type, Log *log) {
    g_autoptr(GPtrArray) faults = conform_check_watched(type, (CaseWatcher){start_case, log});
    g_ptr_array_add(faults, NULL);
    g_autofree char *lines = g_strjoinv("\n", (char **)faults->pdata);
    g_strlcpy(log->faults, lines, sizeof log->faults);
}

GPtrArray *conform_check_in_subprocess(const ObjectType *type, unsigned patience) {
    Log log = {.patience = patience};
    GPtrArray *faults = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *end = run_apart(check_type, type, &log);
    if (end)
        g_ptr_array_add(faults, g_strdup_printf("type %s: %s", type->type.name, end));
    g_auto(GStrv) lines = g_strsplit(log.faults, "\n", -1);
    for (char **line = lines; *line; line++)
        g_ptr_array_add(faults, g_strdup(*line));
    return faults;
}

static void load_file(const void *path, Log *log) {
    g_autofree char *refusal = NULL;
    start_case(log, "while it is loaded");
    const ObjectType *const *types = plugin_open(path, MAP_IN_PLACE, &refusal);
    start_case(log, "while its tables are read");
    for (; types && *types; types++)
        g_free(object_type_find_fault(*types));
}

char *conform_find_loading_fault(const char *path, unsigned patience) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return run_apart(load_file, absolute, &(Log){.patience = patience});
}
