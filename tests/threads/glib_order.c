/* Tells ThreadSanitizer of the order that GLib's locks, queues and counts give. They are futexes
 * and atomics in a library that is not instrumented, so it cannot see them. Each function stands in
 * front of GLib's own, and states only what that one promises. */
#include <dlfcn.h>
#include <glib.h>
#include <pthread.h>

/* ThreadSanitizer has these, and no header for them. */
void AnnotateHappensBefore(const char *file, int line, const void *address);
void AnnotateHappensAfter(const char *file, int line, const void *address);
void AnnotateIgnoreWritesBegin(const char *file, int line);
void AnnotateIgnoreWritesEnd(const char *file, int line);
void AnnotateIgnoreSyncBegin(const char *file, int line);
void AnnotateIgnoreSyncEnd(const char *file, int line);

#define RELEASE(address) AnnotateHappensBefore(__FILE__, __LINE__, address)
#define ACQUIRE(address) AnnotateHappensAfter(__FILE__, __LINE__, address)

#define GLIBS(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

/* For calls that run no code of ours, and pass memory of GLib's own between threads. */
#define UNWATCHED(statement)                                                                       \
    do {                                                                                           \
        AnnotateIgnoreWritesBegin(__FILE__, __LINE__);                                             \
        statement;                                                                                 \
        AnnotateIgnoreWritesEnd(__FILE__, __LINE__);                                               \
    } while (0)

void g_mutex_lock(GMutex *mutex) {
    GLIBS(g_mutex_lock)(mutex);
    ACQUIRE(mutex);
}

void g_mutex_unlock(GMutex *mutex) {
    RELEASE(mutex);
    GLIBS(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *condition, GMutex *mutex) {
    RELEASE(mutex);
    GLIBS(g_cond_wait)(condition, mutex);
    ACQUIRE(mutex);
}

/* A queue orders the sender and the receiver of each item. */

static void *received(void *item) {
    if (item)
        ACQUIRE(item);
    return item;
}

void g_async_queue_push(GAsyncQueue *queue, void *item) {
    RELEASE(item);
    UNWATCHED(GLIBS(g_async_queue_push)(queue, item));
}

void *g_async_queue_pop(GAsyncQueue *queue) {
    return received(GLIBS(g_async_queue_pop)(queue));
}

void *g_async_queue_timeout_pop(GAsyncQueue *queue, guint64 timeout) {
    return received(GLIBS(g_async_queue_timeout_pop)(queue, timeout));
}

/* So does a pool, and all of its work comes before the return from freeing it. */

typedef struct {
    GFunc run;
    void *context;
} Work;

static void run_in_order(void *task, void *data) {
    const Work *work = received(data);
    work->run(received(task), work->context);
    RELEASE(data);
}

GThreadPool *g_thread_pool_new(GFunc run, void *context, int threads, gboolean is_exclusive,
                               GError **error) {
    Work *work = g_memdup2(&(Work){run, context}, sizeof *work);
    RELEASE(work);
    GThreadPool *pool = NULL;
    UNWATCHED(pool = GLIBS(g_thread_pool_new)(run_in_order, work, threads, is_exclusive, error));
    return pool;
}

gboolean g_thread_pool_push(GThreadPool *pool, void *task, GError **error) {
    RELEASE(task);
    gboolean is_pushed = FALSE;
    UNWATCHED(is_pushed = GLIBS(g_thread_pool_push)(pool, task, error));
    return is_pushed;
}

void g_thread_pool_free(GThreadPool *pool, gboolean is_immediate, gboolean waits) {
    Work *work = NULL;
    g_assert(waits);
    UNWATCHED(work = pool->user_data; GLIBS(g_thread_pool_free)(pool, is_immediate, waits));
    g_free(received(work));
}

/* Every use of a counted block comes before its last release. */

static _Thread_local GDestroyNotify clear_block;

static void clear_in_order(void *block) {
    ACQUIRE(block);
    if (clear_block)
        clear_block(block);
}

void g_atomic_rc_box_release_full(void *block, GDestroyNotify clear) {
    RELEASE(block);
    clear_block = clear;
    GLIBS(g_atomic_rc_box_release_full)(block, clear_in_order);
}

void g_atomic_rc_box_release(void *block) {
    g_atomic_rc_box_release_full(block, NULL);
}

/* These have no hook for the last release, so releases of the same bytes take turns. */
void g_bytes_unref(GBytes *bytes) {
    static pthread_mutex_t turn = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    if (!bytes)
        return;
    AnnotateIgnoreSyncBegin(__FILE__, __LINE__); /* or that lock would order everything else */
    pthread_mutex_lock(&turn);
    AnnotateIgnoreSyncEnd(__FILE__, __LINE__);
    ACQUIRE(bytes);
    RELEASE(bytes);
    GLIBS(g_bytes_unref)(bytes);
    AnnotateIgnoreSyncBegin(__FILE__, __LINE__);
    pthread_mutex_unlock(&turn);
    AnnotateIgnoreSyncEnd(__FILE__, __LINE__);
}
