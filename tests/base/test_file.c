/* Reading files, and writing them atomically. */
#include "support/support.h"

#include "base/file.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_string(const char *path, const char *text, GError **error) {
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return file_write(path, bytes, error);
}

static void assert_holds(const char *path, const char *expected) {
    g_autofree char *text = read_text(path);
    ck_assert_str_eq(text, expected);
}

static int count_files(const char *folder) {
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    int count = 0;
    while (g_dir_read_name(files))
        count++;
    return count;
}

START_TEST(a_failed_write_keeps_the_old_bytes)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_text(folder, "drawing", "old");
    g_autofree char *large = g_strnfill(1 << 20, 'x');
    g_autoptr(GError) error = NULL;
    struct rlimit usual;
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 16, usual.rlim_max}), 0);
    const bool is_written = write_string(path, large, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    ck_assert(!is_written);
    ck_assert(g_str_has_prefix(error->message, path));
    ASSERT_CONTAINS(error->message, "too large");
    assert_holds(path, "old");
    ck_assert_int_eq(count_files(folder), 1);
}
END_TEST

START_TEST(a_write_keeps_links_and_the_mode)
{
    const mode_t mode = _i ? 0600 : 0666;
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *target = write_text(folder, "target", "old");
    g_autofree char *link = g_build_filename(folder, "link", NULL);
    ck_assert_int_eq(chmod(target, mode), 0);
    ck_assert_int_eq(symlink("target", link), 0);
    ck_assert(write_string(link, "new", NULL));
    ck_assert(g_file_test(link, G_FILE_TEST_IS_SYMLINK));
    ck_assert(file_is_same(link, target));
    assert_holds(target, "new");
    struct stat status;
    ck_assert_int_eq(stat(target, &status), 0);
    ck_assert_uint_eq(status.st_mode & 0777, mode);
}
END_TEST

START_TEST(other_hard_links_keep_the_old_bytes)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_text(folder, "drawing", "old");
    g_autofree char *other = g_build_filename(folder, "other", NULL);
    ck_assert_int_eq(link(path, other), 0);
    ck_assert(write_string(path, "new", NULL));
    assert_holds(path, "new");
    assert_holds(other, "old");
}
END_TEST

START_TEST(a_copy_beside_a_file_replaces_nothing_and_is_as_private)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_text(folder, "a.b.dyndraw", "old");
    g_autofree char *taken = write_text(folder, "a.b (mine).dyndraw", "earlier");
    g_autoptr(GBytes) bytes = g_bytes_new("new", 3);
    ck_assert_int_eq(chmod(path, 0600), 0);
    g_autofree char *copy = file_write_beside(path, "mine", bytes, NULL);
    ck_assert(g_str_has_suffix(copy, "/a.b (mine 2).dyndraw"));
    assert_holds(copy, "new");
    assert_holds(taken, "earlier");
    struct stat status;
    ck_assert_int_eq(stat(copy, &status), 0);
    ck_assert_uint_eq(status.st_mode & 0777, 0600);
}
END_TEST

START_TEST(a_read_only_file_is_not_replaced)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *path = write_text(folder, "drawing", "old");
    g_autoptr(GError) error = NULL;
    ck_assert_int_eq(chmod(path, 0444), 0);
    ck_assert(!write_string(path, "new", &error));
    ASSERT_CONTAINS(error->message, "read-only");
    assert_holds(path, "old");
}
END_TEST

START_TEST(folders_and_missing_paths_are_named_in_errors)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    g_autofree char *missing = g_build_filename(folder, "no", "drawing", NULL);
    const char *path = _i ? folder : missing;
    g_autoptr(GError) reading = NULL;
    g_autoptr(GError) writing = NULL;
    ck_assert_ptr_null(drawing_open(path, &reading));
    ck_assert(g_str_has_prefix(reading->message, path));
    ck_assert(!write_string(path, "new", &writing));
    ck_assert(g_str_has_prefix(writing->message, path));
    ck_assert_int_eq(count_files(folder), 0);
}
END_TEST

START_TEST(a_dash_reads_a_pipe)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    ck_assert_int_eq(write(ends[1], "piped", 5), 5);
    close(ends[1]);
    dup2(ends[0], STDIN_FILENO);
    g_autoptr(GBytes) bytes = file_read("-", NULL);
    ck_assert_uint_eq(g_bytes_get_size(bytes), 5);
    ck_assert(bytes_start_with(bytes, "piped"));
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("file", &tests);
    tcase_add_test(tests, a_failed_write_keeps_the_old_bytes);
    tcase_add_loop_test(tests, a_write_keeps_links_and_the_mode, 0, 2);
    tcase_add_test(tests, other_hard_links_keep_the_old_bytes);
    tcase_add_test(tests, a_copy_beside_a_file_replaces_nothing_and_is_as_private);
    tcase_add_test(tests, a_read_only_file_is_not_replaced);
    tcase_add_loop_test(tests, folders_and_missing_paths_are_named_in_errors, 0, 2);
    tcase_add_test(tests, a_dash_reads_a_pipe);
    return made;
}
