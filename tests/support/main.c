/* Runs the suite of whichever test program it is linked into. */
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

/* So that no test meets the user's settings, state or desktop. */
static void keep_within(const char *folder) {
    static const char *const names[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME",
                                        "XDG_CACHE_HOME"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_setenv(names[i], folder, TRUE);
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
}

int main(void) {
    /* The limit is for tests that hang, not for slow machines. */
    g_setenv("CK_DEFAULT_TIMEOUT", "120", FALSE);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    /* g_get_tmp_dir() would remember its answer, and no test could have another. */
    const char *temporary = g_getenv("TMPDIR");
    g_autoptr(TempFolder) folder = g_build_filename(temporary && *temporary ? temporary : P_tmpdir,
                                                    "dyndraw-suite-XXXXXX", NULL);
    if (!g_mkdtemp(folder)) {
        fputs("There is no temporary folder to work in.\n", stderr);
        return EXIT_FAILURE;
    }
    keep_within(folder);
    skips_start();
    SRunner *runner = srunner_create(suite());
    srunner_run_all(runner, CK_ENV);
    const int run = srunner_ntests_run(runner), failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    bool may_skip = true;
    const int skipped = skips_count(&may_skip);
    printf("%d passed, %d failed, %d skipped\n", MAX(run - failed - skipped, 0), failed, skipped);
    if (run == 0)
        fputs("The suite ran no tests.\n", stderr);
    if (!may_skip)
        fputs("CI skips no test, unless that wants ../shared.\n", stderr);
    return run > 0 && failed == 0 && may_skip ? EXIT_SUCCESS : EXIT_FAILURE;
}
