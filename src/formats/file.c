#include "formats/file.h"

#include "formats/headroom.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16, MAX_LINKS = 40 };

bool format_fail(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* It may quote part of a file, and must still be one line of valid text. */
    for (char *c = message; *c; c++)
        if (g_ascii_iscntrl(*c))
            *c = ' ';
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_set_error_literal(error, FORMAT_ERROR, 0, valid);
    return false;
}

char *file_display_name(const char *path) {
    return strcmp(path, "-") == 0 ? g_strdup("standard input") : g_filename_display_name(path);
}

bool file_fail(const char *path, const char *cause, GError **error) {
    g_autofree char *name = file_display_name(path);
    return format_fail(error, "%s: %s", name, cause);
}

#define TOO_LARGE "the file is larger than " FILE_LIMIT_TEXT

/* Returns NULL, or why it failed. A pipe has no size to go by, and may have no end. */
static const char *read_all(int descriptor, char **data, size_t *size) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return g_strerror(errno);
    if (status.st_size > FILE_LIMIT)
        return TOO_LARGE;
    for (size_t room = 0; *size <= FILE_LIMIT;) {
        if (*size == room) {
            room = MIN(MAX(2 * room + READ_SIZE, (size_t)status.st_size + 1), FILE_LIMIT + 1);
            char *grown = g_try_realloc(*data, room);
            if (!grown)
                return NO_HEADROOM;
            *data = grown;
        }
        const ssize_t got = read(descriptor, *data + *size, room - *size);
        if (got == 0)
            return NULL;
        if (got < 0 && errno != EINTR)
            return g_strerror(errno);
        *size += (size_t)MAX(got, 0);
    }
    return TOO_LARGE;
}

GBytes *file_read(const char *path, GError **error) {
    const int descriptor = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                  : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        file_fail(path, g_strerror(errno), error);
        return NULL;
    }
    g_autofree char *data = NULL;
    size_t size = 0;
    const char *cause = read_all(descriptor, &data, &size);
    close(descriptor);
    if (!cause)
        return g_bytes_new_take(g_realloc(g_steal_pointer(&data), size + 1), size);
    file_fail(path, cause, error);
    return NULL;
}

GBytes *file_read_plain(const char *path, GError **error) {
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_test(path, G_FILE_TEST_EXISTS))
        return file_read(path, error);
    file_fail(path, "it is not a plain file", error);
    return NULL;
}

char *file_link_target(const char *path) {
    char *current = g_strdup(path);
    for (int hops = 0; hops < MAX_LINKS; hops++) {
        g_autofree char *target = g_file_read_link(current, NULL);
        if (!target)
            break;
        g_autofree char *folder = g_path_get_dirname(current);
        g_free(current);
        current =
            g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
    }
    return current;
}

/* `new_mode` is for a file that does not exist yet. */
static bool replace(const char *path, GBytes *bytes, mode_t new_mode, GError **error) {
    g_autofree char *target = file_link_target(path);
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

    const mode_t mode = exists ? old.st_mode & 0777 : new_mode;
    g_autoptr(GError) failure = NULL;
    if (!g_file_set_contents_full(
            target, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
            G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, (int)mode, &failure)) {
        /* GLib's message names its temporary file, and ends with the system's cause. */
        const char *cause = g_strrstr(failure->message, ": ");
        return file_fail(path, cause ? cause + 2 : failure->message, error);
    }
    /* The umask may have taken bits away; not every file system can put them back. Nor can every
     * user give a file to its old owner, or to its old group. */
    if (exists && chown(target, old.st_uid, old.st_gid) != 0)
        (void)!chown(target, (uid_t)-1, old.st_gid);
    if (exists)
        (void)chmod(target, mode);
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

bool file_is_same(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool file_has_ending(const char *path, const char *ending) {
    const size_t length = strlen(path), wanted = strlen(ending);
    return length >= wanted && g_ascii_strcasecmp(path + length - wanted, ending) == 0;
}

bool bytes_check_not_utf16(GBytes *bytes, const char *name, GError **error) {
    return !(bytes_start_with(bytes, "\xff\xfe") || bytes_start_with(bytes, "\xfe\xff")) ||
           format_fail(error, "%s: the file is in UTF-16; save it as UTF-8", name);
}
