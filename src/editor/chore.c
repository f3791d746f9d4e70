#include "editor/chore.h"

#include "formats/file.h"
#include "trait/progress.h"

#include <gio/gio.h>

enum { FRAME_MS = 33 };

typedef struct {
    void (*work)(void *data);
    void *data;
    GAsyncQueue *done;
    Progress reading;
    atomic_bool is_reading;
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
            if (sign.vtable->show(sign.data, title, g_timer_elapsed(shown, NULL), chore.is_reading))
                chore.reading.is_cancelled = true;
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

void chore_begin_reading(void) {
    if (!running)
        return;
    progress_here = &running->reading;
    running->is_reading = true;
}

bool chore_end_reading(GError **error) {
    if (!running)
        return true;
    progress_here = NULL;
    running->is_reading = false;
    if (!running->reading.is_cancelled)
        return true;
    g_clear_error(error);
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, READING_STOPPED);
    return false;
}

Drawing *chore_read(DrawingReader *read, GBytes *bytes, const char *name, GError **error) {
    chore_begin_reading();
    g_autoptr(Drawing) drawing = read(bytes, name, error);
    return chore_end_reading(error) ? g_steal_pointer(&drawing) : NULL;
}

bool chore_was_stopped(const GError *error) {
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}
