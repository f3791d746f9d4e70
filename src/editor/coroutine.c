#include "editor/coroutine.h"

#include <glib.h>
#include <pthread.h>

typedef enum { CALLERS_TURN, WORKS_TURN, ENDED } Turn;

struct Coroutine {
    Progress progress; /* first, so that a report finds the rest */
    void (*work)(void *data, Progress *progress);
    void *data;
    GThread *thread;
    pthread_mutex_t lock;
    pthread_cond_t turned;
    Turn turn;
    gint64 turn_ends;
};

/* Gives the turn to the other side, and waits until that gives it up. */
static void pass_turn(Coroutine *coroutine, Turn next) {
    pthread_mutex_lock(&coroutine->lock);
    coroutine->turn = next;
    pthread_cond_signal(&coroutine->turned);
    while (coroutine->turn == next && next != ENDED)
        pthread_cond_wait(&coroutine->turned, &coroutine->lock);
    pthread_mutex_unlock(&coroutine->lock);
}

static void give_way_if_due(Progress *progress) {
    Coroutine *coroutine = (Coroutine *)progress;
    if (g_get_monotonic_time() >= coroutine->turn_ends)
        pass_turn(coroutine, CALLERS_TURN);
}

static void *run(void *data) {
    Coroutine *coroutine = data;
    pthread_mutex_lock(&coroutine->lock);
    while (coroutine->turn != WORKS_TURN)
        pthread_cond_wait(&coroutine->turned, &coroutine->lock);
    pthread_mutex_unlock(&coroutine->lock);
    progress_here = &coroutine->progress;
    coroutine->work(coroutine->data, &coroutine->progress);
    pass_turn(coroutine, ENDED);
    return NULL;
}

Coroutine *coroutine_new(void (*work)(void *data, Progress *progress), void *data) {
    Coroutine *coroutine = g_new(Coroutine, 1);
    *coroutine = (Coroutine){.progress.report = give_way_if_due, .work = work, .data = data};
    pthread_mutex_init(&coroutine->lock, NULL);
    pthread_cond_init(&coroutine->turned, NULL);
    coroutine->thread = g_thread_new("coroutine", run, coroutine);
    return coroutine;
}

bool coroutine_resume(Coroutine *coroutine, int milliseconds) {
    coroutine->turn_ends = g_get_monotonic_time() + milliseconds * G_TIME_SPAN_MILLISECOND;
    if (coroutine->turn != ENDED)
        pass_turn(coroutine, WORKS_TURN);
    return coroutine->turn == ENDED;
}

Progress *coroutine_progress(Coroutine *coroutine) {
    return &coroutine->progress;
}

void coroutine_free(Coroutine *coroutine) {
    coroutine->progress.is_cancelled = true;
    coroutine_resume(coroutine, G_MAXINT);
    g_thread_join(coroutine->thread);
    pthread_cond_destroy(&coroutine->turned);
    pthread_mutex_destroy(&coroutine->lock);
    g_free(coroutine);
}
