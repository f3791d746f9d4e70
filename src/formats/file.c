#include "formats/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FILE_LIMIT = 1 << 30, READ_SIZE = 1 << 16, MAX_LINKS = 40 };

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

static bool fail_on(const char *path, const char *cause, GError **error) {
    g_autofree char *name = file_display_name(path);
    return format_fail(error, "%s: %s", name, cause);
}

/* Returns NULL, or why it failed. Pipes have no size to go by. */
static const char *read_all(int descriptor, GByteArray *bytes) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return g_strerror(errno);
    for (off_t wanted = status.st_size + 1; MAX(wanted, bytes->len) <= FILE_LIMIT;
         wanted = READ_SIZE) {
        const guint length = bytes->len;
        g_byte_array_set_size(bytes, length + (guint)wanted);
        const ssize_t got = read(descriptor, bytes->data + length, (size_t)wanted);
        if (got < 0 && errno != EINTR)
            return g_strerror(errno);
        g_byte_array_set_size(bytes, length + (guint)MAX(got, 0));
        if (got == 0)
            return NULL;
    }
    return "the file is larger than 1 GiB";
}

GBytes *file_read(const char *path, GError **error) {
    const int descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY);
    if (descriptor < 0) {
        fail_on(path, g_strerror(errno), error);
        return NULL;
    }
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    const char *cause = read_all(descriptor, bytes);
    close(descriptor);
    if (!cause)
        return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
    fail_on(path, cause, error);
    return NULL;
}

/* Unlike realpath, this follows a link to a file that does not exist yet. */
static char *follow_links(const char *path) {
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

bool file_write(const char *path, GBytes *bytes, GError **error) {
    g_autofree char *target = follow_links(path);
    struct stat old;
    const bool exists = stat(target, &old) == 0;
    if (!exists && errno != ENOENT)
        return fail_on(path, g_strerror(errno), error);
    if (exists && !S_ISREG(old.st_mode))
        return fail_on(path, S_ISDIR(old.st_mode) ? "it is a folder" : "it is not a regular file",
                       error);
    /* Renaming over the file would succeed whatever its own permissions say. */
    if (exists && (!(old.st_mode & 0222) || access(target, W_OK) != 0))
        return fail_on(path, "the file is read-only", error);

    const mode_t mode = exists ? old.st_mode & 0777 : 0666;
    g_autoptr(GError) failure = NULL;
    if (!g_file_set_contents_full(
            target, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
            G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, (int)mode, &failure)) {
        /* GLib's message names its temporary file, and ends with the system's cause. */
        const char *cause = g_strrstr(failure->message, ": ");
        return fail_on(path, cause ? cause + 2 : failure->message, error);
    }
    if (exists) /* the umask may have taken bits away; not every file system can put them back */
        (void)chmod(target, mode);
    return true;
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

bool bytes_start_with(GBytes *bytes, const char *prefix) {
    return g_bytes_get_size(bytes) >= strlen(prefix) &&
           memcmp(g_bytes_get_data(bytes, NULL), prefix, strlen(prefix)) == 0;
}
