#include "editor/blocking_task.h"

#include "base/file.h"
#include "base/progress.h"

#include <gio/gio.h>

enum { FRAME_MS = 33 };

typedef struct {
    void (*work)(void *data);
    void *data;
    GAsyncQueue *done;
    Progress progress;
    atomic_int stoppable_parts; /* that it is within */
} Chore;

/* Only the window's thread has one, so a chore's own chores run in place. */
static _Thread_local DynSign sign;
static _Thread_local GThread *worker;

/* Only a chore's thread has one. */
static _Thread_local Chore *running;

void chores_set_sign(DynSign new_sign) {
    sign = new_sign;
}

static void *run(void *self) {
    Chore *chore = running = self;
    chore->work(chore->data);
    g_async_queue_push(chore->done, chore);
    return NULL;
}

static bool ends_within(const Chore *chore, guint64 milliseconds) {
    return g_async_queue_timeout_pop(chore->done, milliseconds * G_TIME_SPAN_MILLISECOND) != NULL;
}

void chore_await(void) {
    if (worker)
        g_thread_join(g_steal_pointer(&worker));
}

void chore_do(const char *title, void (*work)(void *data), void *data) {
    if (!sign.vtable) {
        work(data);
        return;
    }
    g_autoptr(GAsyncQueue) done = g_async_queue_new();
    Chore chore = {work, data, .done = done};
    worker = g_thread_new("chore", run, &chore);
    if (!ends_within(&chore, QUIET_WORK_MS)) {
        g_autoptr(GTimer) shown = g_timer_new();
        do
            if (sign.vtable->show(sign.data, (ChoreStatus){title, g_timer_elapsed(shown, NULL),
                                                           chore.progress.fraction,
                                                           chore.stoppable_parts > 0}))
                chore.progress.is_cancelled = true;
        while (!ends_within(&chore, FRAME_MS));
        sign.vtable->hide(sign.data);
    }
    chore_await();
}

void chore_do_to_file(const char *verb, const char *path, void (*work)(void *data), void *data) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *title = g_strdup_printf("%s %s", verb, name);
    chore_do(title, work, data);
}

void chore_begin_stoppable(void) {
    if (running && running->stoppable_parts++ == 0)
        progress_here = &running->progress;
}

bool chore_end_stoppable(GError **error) {
    if (!running)
        return true;
    if (--running->stoppable_parts == 0)
        progress_here = NULL;
    return !running->progress.is_cancelled || chore_fail_as_stopped(error);
}

typedef struct {
    void (*work)(void *data);
    void *data;
    bool is_done;
} Attempt;

static void run_attempt(void *self) {
    Attempt *attempt = self;
    chore_begin_stoppable();
    attempt->work(attempt->data);
    attempt->is_done = chore_end_stoppable(NULL);
}

bool chore_try(const char *title, void (*work)(void *data), void *data) {
    Attempt attempt = {work, data, false};
    chore_do(title, run_attempt, &attempt);
    return attempt.is_done;
}

Drawing *chore_read(DrawingReader *read, GBytes *bytes, const char *name, GError **error) {
    chore_begin_stoppable();
    g_autoptr(Drawing) drawing = read(bytes, name, error);
    return chore_end_stoppable(error) ? g_steal_pointer(&drawing) : NULL;
}

bool chore_fail_as_stopped(GError **error) {
    g_clear_error(error);
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, READING_STOPPED);
    return false;
}

bool chore_was_stopped(const GError *error) {
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}
