#include "formats/excalidraw/library_shelf.h"

#include "base/file.h"
#include "base/progress.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

static struct {
    /* The items of each version of each file that was met, or NULL if it was bad. Old versions
     * stay, since a tool may still hold one of their items. */
    GHashTable *versions;
    GPtrArray *items;
    char *problems;
    char *newcomer; /* a path */
    const LibraryItem *newcomer_item;
} shelf;

static char *shelf_folder(void) {
    return g_build_filename(g_get_user_data_dir(), "dyndraw", "libraries", NULL);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GPtrArray *shelved_paths(void) {
    g_autofree char *folder = shelf_folder();
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; files && (name = g_dir_read_name(files));)
        if (file_has_ending(name, LIBRARY_ENDING))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

/* What was read until a stop may lack its images. */
static GPtrArray *parse_file(const char *path, GBytes *bytes, GError **error) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autoptr(GPtrArray) items = bytes ? library_parse(bytes, name, error) : NULL;
    if (items && !progress_goes_on(progress_here)) {
        format_fail(error, "%s: " READING_STOPPED, name);
        return NULL;
    }
    return g_steal_pointer(&items);
}

static char *version_of(const char *path) {
    GStatBuf status = {0};
    g_stat(path, &status);
    return g_strdup_printf("%s %jd %jd %ld", path, (intmax_t)status.st_size,
                           (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

static GPtrArray *items_in(const char *path, GError **error) {
    g_autofree char *version = version_of(path);
    if (g_hash_table_contains(shelf.versions, version))
        return g_hash_table_lookup(shelf.versions, version);
    g_autoptr(GBytes) bytes = file_read_plain(path, error);
    GPtrArray *items = parse_file(path, bytes, error);
    if (items || progress_goes_on(progress_here))
        g_hash_table_insert(shelf.versions, g_steal_pointer(&version), items);
    return items;
}

const GPtrArray *shelf_items(void) {
    if (!shelf.items) {
        shelf.items = g_ptr_array_new();
        shelf.versions = g_hash_table_new(g_str_hash, g_str_equal);
    }
    return shelf.items;
}

const char *shelf_problems(void) {
    return shelf.problems ? shelf.problems : "";
}

void shelf_refresh(void) {
    g_autoptr(GPtrArray) paths = shelved_paths();
    GString *problems = g_string_new(NULL);
    shelf_items();
    g_ptr_array_set_size(shelf.items, 0);
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GError) error = NULL;
        GPtrArray *items = items_in(paths->pdata[i], &error);
        if (error)
            g_string_append_printf(problems, "%s%s", problems->len > 0 ? "\n" : "", error->message);
        if (items)
            g_ptr_array_extend(shelf.items, items, NULL, NULL);
        if (items && g_strcmp0(paths->pdata[i], shelf.newcomer) == 0)
            shelf.newcomer_item = items->pdata[0];
    }
    g_free(shelf.problems);
    shelf.problems = g_string_free(problems, FALSE);
}

static char *find_copy(GBytes *bytes) {
    g_autoptr(GPtrArray) paths = shelved_paths();
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GBytes) other = file_read_plain(paths->pdata[i], NULL);
        if (other && g_bytes_equal(other, bytes))
            return g_strdup(paths->pdata[i]);
    }
    return NULL;
}

/* Returns where. Excalidraw gives every library that it saves the same name. */
static char *shelve(const char *source, GBytes *bytes, GError **error) {
    g_autofree char *folder = shelf_folder(), *name = g_path_get_basename(source);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        file_fail(folder, g_strerror(errno), error);
        return NULL;
    }
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return file_write_beside(path, "new", bytes, error);
    return file_write(path, bytes, error) ? g_steal_pointer(&path) : NULL;
}

guint shelf_install(const char *path, GError **error) {
    g_autoptr(GBytes) bytes = file_read_plain(path, error);
    g_autoptr(GPtrArray) items = parse_file(path, bytes, error);
    if (!items)
        return 0;
    g_free(shelf.newcomer);
    shelf.newcomer = find_copy(bytes);
    if (!shelf.newcomer)
        shelf.newcomer = shelve(path, bytes, error);
    return shelf.newcomer ? items->len : 0;
}

bool shelf_has_newcomer(void) {
    return shelf.newcomer != NULL;
}

const LibraryItem *shelf_take_newcomer(void) {
    g_clear_pointer(&shelf.newcomer, g_free);
    return g_steal_pointer(&shelf.newcomer_item);
}
