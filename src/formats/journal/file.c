#include "formats/journal/file.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char ENDING[] = ".journal", DRAFT_ENDING[] = ".draft";

struct JournalFile {
    char *path;
    GThreadPool *writer; /* NULL until there is work */
    atomic_int queued, failure;
    int descriptor; /* holds the lock; -1 with no file. This and the next are the writer's */
    bool is_torn;
};

typedef struct {
    int (*run)(JournalFile *file, GBytes *const *records); /* gives an errno, or 0 */
    GBytes *records[3];                                    /* up to a NULL */
} Task;

static JournalFile *file_at(char *path, int descriptor) {
    JournalFile *file = g_new0(JournalFile, 1);
    file->path = path;
    file->descriptor = descriptor;
    return file;
}

JournalFile *journal_file_new(const char *folder) {
    g_autofree char *name = g_uuid_string_random();
    return file_at(g_strconcat(folder, "/", name, ENDING, NULL), -1);
}

JournalFile *journal_file_claim(const char *path) {
    const int descriptor = file_claim_abandoned(path);
    return descriptor < 0 ? NULL : file_at(g_strdup(path), descriptor);
}

static void set_descriptor(JournalFile *file, int descriptor) {
    if (file->descriptor >= 0)
        close(file->descriptor);
    file->descriptor = descriptor;
}

void journal_file_close(JournalFile *file) {
    journal_file_wait(file);
    set_descriptor(file, -1);
    g_free(file->path);
    g_free(file);
}

static bool write_records(int descriptor, GBytes *const *records) {
    for (; *records; records++) {
        const Stamp stamp = GUINT64_TO_LE(bytes_stamp(*records));
        if (!file_write_all(descriptor, &stamp, sizeof stamp) ||
            !file_write_all(descriptor, g_bytes_get_data(*records, NULL),
                            g_bytes_get_size(*records)))
            return false;
    }
    return fdatasync(descriptor) == 0;
}

static int run_append(JournalFile *file, GBytes *const *records) {
    return file->is_torn || write_records(file->descriptor, records) ? 0 : errno;
}

static int run_remove(JournalFile *file, GBytes *const *records) {
    (void)records;
    unlink(file->path);
    set_descriptor(file, -1);
    return 0;
}

static int run_replace(JournalFile *file, GBytes *const *records) {
    g_autofree char *folder = g_path_get_dirname(file->path);
    g_autofree char *draft = g_strconcat(file->path, DRAFT_ENDING, NULL);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return errno;
    const int descriptor = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (descriptor < 0)
        return errno;
    if (flock(descriptor, LOCK_EX) != 0 || !write_records(descriptor, records) ||
        rename(draft, file->path) != 0) {
        const int cause = errno;
        unlink(draft);
        close(descriptor);
        return cause;
    }
    file_sync_folder(folder);
    set_descriptor(file, descriptor);
    file->is_torn = false;
    return 0;
}

static int run_purge(JournalFile *file, GBytes *const *records) {
    const int failure = run_replace(file, records);
    if (failure)
        run_remove(file, records);
    return failure;
}

static void run_task(void *data, void *context) {
    g_autofree Task *task = data;
    JournalFile *file = context;
    const int failure = task->run(file, task->records);
    if (failure) {
        file->is_torn = true;
        file->failure = failure;
    }
    for (GBytes **record = task->records; *record; record++)
        g_bytes_unref(*record);
    file->queued--;
}

/* NULL if no thread can be started. GLib may then still give a pool, which would never run. */
static GThreadPool *writer_new(JournalFile *file) {
    g_autoptr(GError) error = NULL;
    GThreadPool *writer = g_thread_pool_new(run_task, file, 1, TRUE, &error);
    if (writer && error)
        g_thread_pool_free(g_steal_pointer(&writer), TRUE, FALSE);
    return writer;
}

static void enqueue(JournalFile *file, Task task) {
    for (GBytes **record = task.records; *record; record++)
        g_bytes_ref(*record);
    if (!file->writer)
        file->writer = writer_new(file);
    file->queued++;
    Task *copy = g_memdup2(&task, sizeof task);
    if (file->writer)
        g_thread_pool_push(file->writer, copy, NULL);
    else
        run_task(copy, file);
}

void journal_file_replace(JournalFile *file, GBytes *first, GBytes *second) {
    enqueue(file, (Task){run_replace, {first, second}});
}

void journal_file_purge(JournalFile *file, GBytes *first, GBytes *second) {
    enqueue(file, (Task){run_purge, {first, second}});
}

void journal_file_append(JournalFile *file, GBytes *record) {
    enqueue(file, (Task){run_append, {record}});
}

void journal_file_remove(JournalFile *file) {
    enqueue(file, (Task){.run = run_remove});
}

void journal_file_wait(JournalFile *file) {
    if (file->writer)
        g_thread_pool_free(g_steal_pointer(&file->writer), FALSE, TRUE);
}

bool journal_file_has_news(JournalFile *file) {
    return file->queued > 0 || file->failure != 0;
}

int journal_file_take_failure(JournalFile *file) {
    return atomic_exchange(&file->failure, 0);
}

int64_t journal_file_time(const char *path) {
    struct stat status;
    return stat(path, &status) == 0
               ? status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000
               : 0;
}

static int compare_ages(const void *a, const void *b) {
    const int64_t first = journal_file_time(*(char *const *)a),
                  second = journal_file_time(*(char *const *)b);
    return (first < second) - (first > second);
}

GPtrArray *journal_files_in(const char *folder) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(JournalFile) draft =
            file_has_ending(name, DRAFT_ENDING) ? journal_file_claim(path) : NULL;
        if (draft)
            unlink(path);
        else if (file_has_ending(name, ENDING))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    g_ptr_array_sort(paths, compare_ages);
    return paths;
}

static void release_bytes(void *bytes) {
    g_bytes_unref(bytes);
}

GPtrArray *journal_file_records(const char *path, guint limit) {
    GPtrArray *records = g_ptr_array_new_with_free_func(release_bytes);
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GBytes) whole = mapped ? g_mapped_file_get_bytes(mapped) : g_bytes_new(NULL, 0);
    const size_t end = g_bytes_get_size(whole);
    for (size_t at = 0; records->len < limit && end - at >= sizeof(Stamp);) {
        Stamp stamp;
        memcpy(&stamp, (const char *)g_bytes_get_data(whole, NULL) + at, sizeof stamp);
        stamp = GUINT64_FROM_LE(stamp);
        at += sizeof stamp;
        g_autoptr(GBytes) record =
            g_bytes_new_from_bytes(whole, at, MIN(stamp_size(stamp), end - at));
        if (bytes_stamp(record) != stamp)
            break;
        at += g_bytes_get_size(record);
        g_ptr_array_add(records, g_steal_pointer(&record));
    }
    return records;
}
