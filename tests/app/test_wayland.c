/* The real program under a Wayland compositor, which fills the test's X server at scale 2. */
#include "support/programs/desktop.h"

#include <signal.h>
#include <sys/wait.h>

static GPid start_compositor(void) {
    /* On a busy machine a key's release comes late, and the key would repeat. */
    g_autofree char *path = write_text(desktop.home, "weston.ini", "[keyboard]\nrepeat-rate=0\n");
    g_autofree char *config = g_strconcat("--config=", path, NULL);
    const GPid weston = start_tool((char *[]){
        "weston", "--backend=x11-backend.so", "--shell=kiosk-shell.so", "--use-pixman", config,
        "--width=700", "--height=450", "--scale=2", "--socket=wayland-test", NULL});
    WAIT_UNTIL(prints("ls", "wayland-test\n") && title_has("Weston"));
    return weston;
}

/* Where on the screen the line is, or 0. It is one real pixel wide, so scaling would blur it. */
static int crisp_line(void) {
    g_auto(Pixels) row = screen_pixels((Rect){0, 500, 300, 1});
    for (int x = 1; x + 1 < row.width; x++)
        if (pixel_at(row, x - 1, 0) == COLOR_WHITE && pixel_at(row, x, 0) == 0x000000ff &&
            pixel_at(row, x + 1, 0) == COLOR_WHITE)
            return x;
    return 0;
}

static GPid start_window(const char *name, const char *objects) {
    g_autofree char *json = g_strdup_printf(
        "{'format':'dyndraw','version':1,'view':{'x':0,'y':0,'zoom':1},'objects':[%s]}", objects);
    g_autofree char *text = double_quoted(json);
    g_autofree char *path = write_text(desktop.home, name, text), *program = program_path();
    return start_tool(
        (char *[]){"env", "-u", "DISPLAY", "WAYLAND_DISPLAY=wayland-test", program, path, NULL});
}

#define LINE_AT(x) "{'type':'rect','x':" x ",'y':200,'w':0.5,'h':100,'fill':'#000','stroke':'none'}"

START_TEST(it_is_crisp_takes_input_and_keeps_edits_when_the_compositor_ends)
{
    if (!is_installed_or_skip("weston") || !start_desktop())
        return;
    const GPid weston = start_compositor();
    desktop.program = start_window("a.dyndraw", LINE_AT("100"));
    WAIT_UNTIL(crisp_line() > 0);
    const int start = crisp_line();
    run_tool("xdotool getwindowfocus mousemove --window %%1 600 500");
    run_tool("xdotool key r click 1 key ctrl+x ctrl+a Right ctrl+v");
    WAIT_UNTIL(crisp_line() == start + 2 && prints("xdotool key ctrl+s", "") &&
               prints("cat a.dyndraw", "\"x\":220,\"y\":210,"));
    run_tool("xdotool key ctrl+a shift+Right");
    WAIT_UNTIL(crisp_line() == start + 22);

    kill(weston, SIGKILL);
    waitpid(weston, NULL, 0);
    ck_assert_int_eq(waitpid(desktop.program, NULL, 0), desktop.program);
    g_autofree char *path = g_build_filename(desktop.home, "a.dyndraw", NULL);
    start_program(path);
    WAIT_UNTIL(prints("xdotool key ctrl+s", "") && prints("cat a.dyndraw", "\"x\":111,"));
    quit_program();
    stop_desktop();
}
END_TEST

START_TEST(whole_objects_go_from_one_window_to_another)
{
    if (!is_installed_or_skip("weston") || !start_desktop())
        return;
    start_compositor();
    start_window("a.dyndraw",
                 LINE_AT("100") ",{'type':'button','x':300,'y':200,'label':'Go','name':'unseen'}");
    WAIT_UNTIL(crisp_line() > 0);
    const int first = crisp_line();
    /* SDL 2.26 claims the clipboard only once there has been a click, or typing. */
    run_tool("xdotool getwindowfocus mousemove --window %%1 600 700 click 1");
    WAIT_UNTIL(prints("xdotool key ctrl+a ctrl+c", "") && prints("ls", "dyndraw-copied"));
    start_window("b.dyndraw", LINE_AT("60"));
    WAIT_UNTIL(crisp_line() == first - 80);
    WAIT_UNTIL(prints("xdotool key ctrl+v ctrl+s", "") && prints("cat b.dyndraw", "\"unseen\""));
    stop_desktop();
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_case("wayland", &tests);
    tcase_add_test(tests, it_is_crisp_takes_input_and_keeps_edits_when_the_compositor_ends);
    tcase_add_test(tests, whole_objects_go_from_one_window_to_another);
    return made;
}
