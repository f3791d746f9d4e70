/* The real program, ended from outside. */
#include "support/programs/desktop.h"

#include "formats/journal/file.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

static guint journal_count(void) {
    g_autofree char *folder = g_build_filename(desktop.home, "dyndraw", "journals", NULL);
    g_autoptr(GPtrArray) paths = journal_files_in(folder);
    return paths->len;
}

static void end_with(int signal_number) {
    kill(desktop.program, signal_number);
    ck_assert_int_eq(waitpid(desktop.program, NULL, 0), desktop.program);
    desktop.program = 0;
}

START_TEST(edits_outlive_being_killed_and_being_told_to_end)
{
    if (!start_desktop())
        return;
    g_autoptr(Drawing) drawing = parse_objects("{'type':'rect','w':50,'h':50}");
    g_autofree char *text = saved_text(drawing),
                    *path = write_text(desktop.home, "a.dyndraw", text);
    start_program(path);
    run_tool("xdotool key ctrl+a Right");
    WAIT_UNTIL(journal_count() == 1);
    end_with(SIGTERM);

    start_program(path);
    ck_assert(title_has("*a.dyndraw"));
    end_with(SIGKILL);

    start_program(path);
    ck_assert(title_has("*a.dyndraw"));
    WAIT_UNTIL(prints("xdotool key ctrl+s", "") && prints("cat a.dyndraw", "\"x\":1,"));
    quit_program();
    ck_assert_uint_eq(journal_count(), 0);
    stop_desktop();
}
END_TEST

/* There is no session bus either, as in all of these tests. */
START_TEST(with_no_home_typed_text_outlives_the_server_and_being_told_to_end)
{
    if (!start_desktop())
        return;
    static const char *const variables[] = {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                            "XDG_STATE_HOME"};
    g_autofree char *obstacle = write_text(desktop.home, "file", ""),
                    *nowhere = g_build_filename(obstacle, "home", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        set_desktop_variable(variables[i], nowhere);
    start_program("new.dyndraw");
    run_tool("xdotool mousemove 700 450 key t click 1 type kept");
    run_tool("xdotool key ctrl+a ctrl+c");
    WAIT_UNTIL(clipboard_has("kept") && !strstr(desktop.output, "vtables"));
    lose_the_server();

    start_program("new.dyndraw");
    end_with(SIGTERM);

    start_program("new.dyndraw");
    WAIT_UNTIL(prints("xdotool key ctrl+s", "") && prints("cat new.dyndraw", "\"kept\""));
    quit_program();
    stop_desktop();
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_case("crash window", &tests);
    tcase_add_test(tests, edits_outlive_being_killed_and_being_told_to_end);
    tcase_add_test(tests, with_no_home_typed_text_outlives_the_server_and_being_told_to_end);
    return made;
}
