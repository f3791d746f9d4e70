/* What stands between a user and a test run: ./bootstrap, and the counting of skipped tests. */
#include "support/support.h"

#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>

static const struct {
    const char *release, *message;
    bool installs;
} systems[] = {
    {"ID=debian\nVERSION_ID=\"12\"\n", "installing", true},
    {"ID=debian\nVERSION_ID=\"13\"\n", "installing", true},
    {"ID=debian\nVERSION_ID=\"11\"\nPRETTY_NAME='Old 11'\n", "Old 11 is too old", false},
    {"ID=ubuntu\nVERSION_ID=\"22.04\"\nUBUNTU_CODENAME=jammy\n", "Debian 12 and 13", false},
    {"ID=linuxmint\nVERSION_ID=\"21.3\"\nUBUNTU_CODENAME=jammy\n", "too old", false},
    {"ID=ubuntu\nVERSION_ID=\"24.04\"\nUBUNTU_CODENAME=noble\n", "is not tested", true},
};

static void write_program(const char *folder, const char *name, const char *script) {
    g_autofree char *text = g_strconcat("#!/bin/sh\n", script, "\n", NULL);
    g_autofree char *path = write_text(folder, name, text);
    ck_assert_int_eq(chmod(path, 0700), 0);
}

START_TEST(bootstrap_names_the_supported_releases_before_it_installs_anything)
{
    g_autoptr(TempFolder) folder = temp_folder_new();
    write_program(folder, "dpkg-query", "exit 1");
    write_program(folder, "sudo", "exec \"$@\"");
    write_program(folder, "apt-get", "echo apt-get was run >&2");
    g_autofree char *release = write_text(folder, "os-release", systems[_i].release);
    g_autofree char *path = g_strconcat(folder, ":", g_getenv("PATH"), NULL);
    g_auto(GStrv) environment = g_environ_setenv(
        g_environ_setenv(g_get_environ(), "PATH", path, TRUE), "OS_RELEASE", release, TRUE);
    g_autofree char *bootstrap = source_path("bootstrap"), *said = NULL;
    char *argv[] = {"/bin/sh", bootstrap, "install", "something", NULL};
    int status = 0;
    ck_assert(g_spawn_sync(folder, argv, environment, 0, NULL, NULL, NULL, &said, &status, NULL));
    ASSERT_CONTAINS(said, systems[_i].message);
    ck_assert_int_eq(strstr(said, "apt-get was run") != NULL, systems[_i].installs);
    ck_assert_int_eq(WEXITSTATUS(status), !systems[_i].installs);
}
END_TEST

/* This runs only in the copy of this program that the next test starts. */
START_TEST(skips_as_told)
{
    const char *what = g_getenv("SKIP_FOR");
    for (int times = 0; times < 2 && _i > 0; times++)
        *what ? skip(what) : skip_for_samples();
}
END_TEST

START_TEST(a_skip_is_counted_and_fails_ci_unless_it_wants_the_samples)
{
    const bool is_ci = _i & 1, wants_samples = _i & 2;
    GStrv own = g_environ_unsetenv(g_environ_unsetenv(g_get_environ(), "CI"), "CK_RUN_CASE");
    own = g_environ_setenv(own, "SKIP_FOR", wants_samples ? "" : "a tool", TRUE);
    g_auto(GStrv) environment = is_ci ? g_environ_setenv(own, "CI", "true", TRUE) : own;
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL), *out = NULL;
    int status = 0;
    ck_assert(g_spawn_sync(NULL, (char *[]){self, NULL}, environment, G_SPAWN_STDERR_TO_DEV_NULL,
                           NULL, NULL, &out, NULL, &status, NULL));
    ASSERT_CONTAINS(out, "1 passed, 0 failed, 2 skipped");
    ck_assert_int_eq(WEXITSTATUS(status), is_ci && !wants_samples);
}
END_TEST

Suite *suite(void) {
    TCase *tests = NULL;
    Suite *made = suite_with_case("project", &tests);
    if (g_getenv("SKIP_FOR")) {
        tcase_add_loop_test(tests, skips_as_told, 0, 3);
        return made;
    }
    tcase_add_loop_test(tests, bootstrap_names_the_supported_releases_before_it_installs_anything,
                        0, G_N_ELEMENTS(systems));
    tcase_add_loop_test(tests, a_skip_is_counted_and_fails_ci_unless_it_wants_the_samples, 0, 4);
    return made;
}
