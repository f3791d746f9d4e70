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
} BlockingTask;

/* Only the window's thread has one, so a blocking task's own blocking tasks run in place. */
static _Thread_local DynBusyIndicator indicator;
static _Thread_local GThread *worker;

/* Only a blocking task's thread has one. */
static _Thread_local BlockingTask *running;

void blocking_tasks_set_indicator(DynBusyIndicator new_indicator) {
    indicator = new_indicator;
}

static void *run(void *self) {
    BlockingTask *task = running = self;
    task->work(task->data);
    g_async_queue_push(task->done, task);
    return NULL;
}

static bool ends_within(const BlockingTask *task, guint64 milliseconds) {
    return g_async_queue_timeout_pop(task->done, milliseconds * G_TIME_SPAN_MILLISECOND) != NULL;
}

void blocking_task_await(void) {
    if (worker)
        g_thread_join(g_steal_pointer(&worker));
}

void blocking_task_run(const char *title, void (*work)(void *data), void *data) {
    if (!indicator.vtable) {
        work(data);
        return;
    }
    g_autoptr(GAsyncQueue) done = g_async_queue_new();
    BlockingTask task = {work, data, .done = done};
    worker = g_thread_new("blocking task", run, &task);
    if (!ends_within(&task, QUIET_WORK_MS)) {
        g_autoptr(GTimer) shown = g_timer_new();
        do
            if (indicator.vtable->show(
                    indicator.data, (TaskStatus){title, g_timer_elapsed(shown, NULL),
                                                 task.progress.fraction, task.stoppable_parts > 0}))
                task.progress.is_cancelled = true;
        while (!ends_within(&task, FRAME_MS));
        indicator.vtable->hide(indicator.data);
    }
    blocking_task_await();
}

void blocking_task_run_on_file(const char *verb, const char *path, void (*work)(void *data),
                               void *data) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *title = g_strdup_printf("%s %s", verb, name);
    blocking_task_run(title, work, data);
}

void task_begin_stoppable(void) {
    if (running && running->stoppable_parts++ == 0)
        progress_here = &running->progress;
}

bool task_end_stoppable(GError **error) {
    if (!running)
        return true;
    if (--running->stoppable_parts == 0)
        progress_here = NULL;
    return !running->progress.is_cancelled || task_fail_as_stopped(error);
}

typedef struct {
    void (*work)(void *data);
    void *data;
    bool is_done;
} Attempt;

static void run_attempt(void *self) {
    Attempt *attempt = self;
    task_begin_stoppable();
    attempt->work(attempt->data);
    attempt->is_done = task_end_stoppable(NULL);
}

bool blocking_task_try(const char *title, void (*work)(void *data), void *data) {
    Attempt attempt = {work, data, false};
    blocking_task_run(title, run_attempt, &attempt);
    return attempt.is_done;
}

Drawing *task_read_drawing(DrawingReader *read, GBytes *bytes, const char *name, GError **error) {
    task_begin_stoppable();
    g_autoptr(Drawing) drawing = read(bytes, name, error);
    return task_end_stoppable(error) ? g_steal_pointer(&drawing) : NULL;
}

bool task_fail_as_stopped(GError **error) {
    g_clear_error(error);
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, READING_STOPPED);
    return false;
}

bool task_was_stopped(const GError *error) {
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}
