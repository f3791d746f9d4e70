#include "base/file.h"

#include "base/headroom.h"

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

static bool find_status(const char *path, struct stat *status) {
    return (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, status) : stat(path, status)) == 0;
}

bool file_is_same(const char *a, const char *b) {
    struct stat first, second;
    return find_status(a, &first) && find_status(b, &second) && first.st_dev == second.st_dev &&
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
