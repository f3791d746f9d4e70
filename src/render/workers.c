#include "render/workers.h"

#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>

enum { MAX_THREADS = 16 };

/* pthread's locks rather than GLib's, which ThreadSanitizer cannot see into. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t has_work, all_done;
    DynJob job;
    size_t count, started, finished;
    unsigned helpers;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER,
          .has_work = PTHREAD_COND_INITIALIZER,
          .all_done = PTHREAD_COND_INITIALIZER};

/* Called and returns with the lock held. */
static void run_parts(void) {
    while (pool.started < pool.count) {
        const DynJob job = pool.job;
        const size_t part = pool.started++;
        pthread_mutex_unlock(&pool.lock);
        job.vtable->run(job.data, part);
        pthread_mutex_lock(&pool.lock);
        if (++pool.finished == pool.count)
            pthread_cond_signal(&pool.all_done);
    }
}

static _Noreturn void *help(void *unused) {
    (void)unused;
    pthread_mutex_lock(&pool.lock);
    for (;;) {
        run_parts();
        pthread_cond_wait(&pool.has_work, &pool.lock);
    }
}

unsigned workers_count(void) {
    static atomic_uint cores;
    if (!cores)
        cores = MIN(g_get_num_processors(), MAX_THREADS);
    return cores;
}

void workers_run(DynJob job, size_t count) {
    pthread_mutex_lock(&pool.lock);
    pool.job = job;
    pool.count = count;
    pool.started = pool.finished = 0;
    for (pthread_t thread; pool.helpers + 1 < MIN(workers_count(), count); pool.helpers++)
        if (pthread_create(&thread, NULL, help, NULL) == 0)
            pthread_detach(thread);
    if (count > 1)
        pthread_cond_broadcast(&pool.has_work);
    run_parts();
    while (pool.finished < count)
        pthread_cond_wait(&pool.all_done, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}
