/* Runs the suite of whichever test program it is linked into. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    /* The limit is for tests that hang, not for slow machines. */
    g_setenv("CK_DEFAULT_TIMEOUT", "120", FALSE);
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    SRunner *runner = srunner_create(suite());
    srunner_run_all(runner, CK_ENV);
    const int run = srunner_ntests_run(runner), failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    if (run == 0)
        fputs("The suite ran no tests.\n", stderr);
    return run > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
