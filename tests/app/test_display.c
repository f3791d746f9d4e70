/* The real window on unusual displays, and what the desktop is told of it. */
#include "support/programs/desktop.h"

#include <signal.h>
#include <sys/wait.h>

START_TEST(the_window_has_an_icon_and_outlives_a_broken_pipe)
{
    if (!is_installed_or_skip("xprop") || !start_desktop())
        return;
    start_program("new.dyndraw");
    /* Its size, a clear corner, and somewhere the opaque #4f46e5 of its tile. */
    ck_assert(prints("sh -c 'xprop -id $(xdotool getactivewindow) -notype 32c _NET_WM_ICON'",
                     "= 64, 64, 0,"));
    ASSERT_CONTAINS(desktop.output, "4283385573");
    kill(desktop.program, SIGPIPE);
    quit_program();
    stop_desktop();
}
END_TEST

START_TEST(a_driver_that_shows_nothing_is_refused)
{
    g_autoptr(TempFolder) home = temp_folder_new();
    g_auto(GStrv) environment =
        g_environ_setenv(environment_within(home), "SDL_VIDEODRIVER", "dummy", TRUE);
    g_autofree char *program = program_path(), *complaint = NULL;
    int status = 0;
    ck_assert(g_spawn_sync(home, (char *[]){program, NULL}, environment, G_SPAWN_DEFAULT,
                           end_with_parent, NULL, NULL, &complaint, &status, NULL));
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == 1);
    ASSERT_CONTAINS(complaint, "there is no display");
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_case("display", &tests);
    tcase_add_test(tests, the_window_has_an_icon_and_outlives_a_broken_pipe);
    tcase_add_test(tests, a_driver_that_shows_nothing_is_refused);
    return made;
}
