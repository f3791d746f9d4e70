/* Replacing a file, so that a kill at any moment leaves the old bytes or the new, and no litter. */
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_PREFIX ".dyndraw-draft-"
#define DESCRIPTORS "/proc/self/fd"

bool file_write_all(int descriptor, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(descriptor, (const char *)data + done, size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(written, 0);
    }
    return true;
}

void file_sync_folder(const char *folder) {
    const int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    fsync(descriptor);
    close(descriptor);
}

int file_claim_abandoned(const char *path) {
    const int descriptor = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return -1;
    /* An empty file's owner has yet to lock it, and a nameless one's has just replaced it. */
    struct stat status;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && fstat(descriptor, &status) == 0 &&
        status.st_size > 0 && status.st_nlink > 0)
        return descriptor;
    close(descriptor);
    return -1;
}

void file_remove_drafts(const char *folder) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (!g_str_has_prefix(name, DRAFT_PREFIX))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        const int descriptor = file_claim_abandoned(path);
        if (descriptor < 0)
            continue;
        unlink(path);
        close(descriptor);
    }
}

/* The new file, until it takes the old one's place. */
typedef struct {
    int descriptor;
    char *path;
    bool is_named; /* or else the kernel removes it, however the program ends */
} Draft;

static void draft_finish(Draft *draft) {
    if (draft->is_named)
        unlink(draft->path);
    if (draft->descriptor >= 0)
        close(draft->descriptor);
    g_free(draft->path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_finish)

/* A nameless file is given its name through /proc, which a chroot may lack. */
static int open_nameless(const char *folder, mode_t mode) {
    return access(DESCRIPTORS, X_OK) == 0 ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode)
                                          : -1;
}

/* The draft has no name until it is whole, so a kill leaves nothing behind. NFS and FAT have no
 * nameless files. Without one, each write clears up after those before it. */
static Draft draft_open(const char *folder, mode_t mode) {
    g_autofree char *unique = g_uuid_string_random();
    Draft draft = {open_nameless(folder, mode), g_strconcat(folder, "/" DRAFT_PREFIX, unique, NULL),
                   false};
    if (draft.descriptor < 0) {
        file_remove_drafts(folder);
        draft.descriptor = open(draft.path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
        draft.is_named = draft.descriptor >= 0;
    }
    if (draft.descriptor >= 0)
        flock(draft.descriptor, LOCK_EX);
    return draft;
}

/* The umask may have taken bits away; not every file system can put them back. Nor can every user
 * give a file to its old owner, or to its old group. */
static void draft_take_after(const Draft *draft, const struct stat *old) {
    if (fchown(draft->descriptor, old->st_uid, old->st_gid) != 0)
        (void)!fchown(draft->descriptor, (uid_t)-1, old->st_gid);
    (void)fchmod(draft->descriptor, old->st_mode & 0777);
}

/* A link cannot replace a file, so the draft has a name for a moment. */
static bool draft_publish(Draft *draft, const char *target) {
    g_autofree char *handle = g_strdup_printf(DESCRIPTORS "/%d", draft->descriptor);
    if (!draft->is_named && linkat(AT_FDCWD, handle, AT_FDCWD, draft->path, AT_SYMLINK_FOLLOW) != 0)
        return false;
    draft->is_named = rename(draft->path, target) != 0;
    return !draft->is_named;
}

/* `new_mode` is for a file that does not exist yet. */
static bool replace(const char *path, GBytes *bytes, mode_t new_mode, GError **error) {
    g_autofree char *target = file_link_target(path), *folder = g_path_get_dirname(target);
    struct stat old;
    const bool exists = stat(target, &old) == 0;
    if (!exists && errno != ENOENT)
        return file_fail(path, g_strerror(errno), error);
    if (exists && !S_ISREG(old.st_mode))
        return file_fail(path, S_ISDIR(old.st_mode) ? "it is a folder" : "it is not a regular file",
                         error);
    /* Renaming over the file would succeed whatever its own permissions say. */
    if (exists && (!(old.st_mode & 0222) || access(target, W_OK) != 0))
        return file_fail(path, "the file is read-only", error);

    g_auto(Draft) draft = draft_open(folder, exists ? old.st_mode & 0777 : new_mode);
    if (draft.descriptor < 0)
        return file_fail(path, g_strerror(errno), error);
    if (exists)
        draft_take_after(&draft, &old);
    if (!file_write_all(draft.descriptor, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) ||
        fsync(draft.descriptor) != 0 || !draft_publish(&draft, target))
        return file_fail(path, g_strerror(errno), error);
    file_sync_folder(folder);
    return true;
}

bool file_write(const char *path, GBytes *bytes, GError **error) {
    return replace(path, bytes, 0666, error);
}

char *file_write_beside(const char *path, const char *label, GBytes *bytes, GError **error) {
    const char *dot = strrchr(path, '.');
    const char *ending = dot && !strchr(dot, '/') ? dot : path + strlen(path);
    const int stem = (int)(ending - path);
    g_autofree char *copy = g_strdup_printf("%.*s (%s)%s", stem, path, label, ending);
    struct stat status;
    for (int number = 2; lstat(copy, &status) == 0; number++) {
        g_free(copy);
        copy = g_strdup_printf("%.*s (%s %d)%s", stem, path, label, number, ending);
    }
    const mode_t mode = stat(path, &status) == 0 ? (status.st_mode & 0666) | 0600 : 0600;
    return replace(copy, bytes, mode, error) ? g_steal_pointer(&copy) : NULL;
}
