#include "editor/chore.h"

enum { FRAME_MS = 33 };

typedef struct {
    void (*work)(void *data);
    void *data;
    GAsyncQueue *done;
} Chore;

/* Only the window's thread has one, so a chore's own chores run in place. */
static _Thread_local DynSign sign;
static _Thread_local GThread *worker;

void chores_set_sign(DynSign new_sign) {
    sign = new_sign;
}

static void *run(void *self) {
    Chore *chore = self;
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
    Chore chore = {work, data, done};
    worker = g_thread_new("chore", run, &chore);
    if (!ends_within(&chore, QUIET_WORK_MS)) {
        g_autoptr(GTimer) shown = g_timer_new();
        sign.vtable->show(sign.data, title, 0);
        while (!ends_within(&chore, FRAME_MS))
            sign.vtable->show(sign.data, title, g_timer_elapsed(shown, NULL));
        sign.vtable->hide(sign.data);
    }
    chore_await();
}

void chore_do_to_file(const char *verb, const char *path, void (*work)(void *data), void *data) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *title = g_strdup_printf("%s %s", verb, name);
    chore_do(title, work, data);
}
