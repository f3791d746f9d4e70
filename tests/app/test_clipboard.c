/* The clipboard and drops, between the built program and others on a real X server. */
#include "base/file.h"
#include "paint/image/encode.h"
#include "support/programs/desktop.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

enum { WIDTH = 3840, HEIGHT = 2160 };

static char *in_home(const char *name) {
    return g_build_filename(desktop.home, name, NULL);
}

static bool exists(const char *name) {
    g_autofree char *path = in_home(name);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* Writes shot.png. No two neighbours are alike, so any resampling shows. */
static Pixels make_shot(int width, int height, bool is_noisy) {
    const Pixels pixels = {g_new(uint32_t, (size_t)width * height), width, height};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < width * height; i++)
        pixels.argb[i] = 0xff000000 | (is_noisy ? g_rand_int(random) : (uint32_t)i % 7 * 0x241f13);
    g_autoptr(GBytes) png = png_encode(pixels);
    g_autofree char *path = in_home("shot.png");
    ck_assert(file_write(path, png, NULL));
    return pixels;
}

static Pixels read_pasted(void) {
    g_autofree char *path = in_home("pasted");
    g_autoptr(GBytes) file = file_read(path, NULL);
    return decode_pixels(file);
}

static bool offers(const char *target) {
    return prints("timeout 5 xclip -out -selection clipboard -target TARGETS", target);
}

static bool objects_have(const char *part) {
    return prints("timeout 5 xclip -out -selection clipboard -target application/x-dyndraw", part);
}

static GPid copy_with_xclip(char *target, char *file) {
    const GPid xclip = start_tool(
        (char *[]){"xclip", "-quiet", "-selection", "clipboard", "-target", target, file, NULL});
    WAIT_UNTIL(offers(target) && !strstr(desktop.output, "SAVE_TARGETS"));
    return xclip;
}

static void copy_png(void) {
    run_tool("xdotool key ctrl+shift+c");
    WAIT_UNTIL(offers("image/png") && strstr(desktop.output, "SAVE_TARGETS"));
}

static Pixels paste_with_xclip(void) {
    run_tool("sh -c 'xclip -out -selection clipboard -target image/png >pasted'");
    return read_pasted();
}

static void start_peer(char *mode, char *first, char *second, char *third) {
    g_autofree char *source = source_path("tests/peer/peer.c");
    if (!exists("peer"))
        run_tool("%s '%s' -o peer -lxcb", compiler_command(), source);
    run_tool("rm -f ready done");
    start_tool((char *[]){"./peer", mode, first, second, third, NULL});
    WAIT_UNTIL(exists("ready"));
}

static void start_empty(char *option) {
    run_tool("sh -c 'mkdir -p dyndraw && touch dyndraw/tour-shown'");
    start_program(option);
}

static int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void copy_everything(void) {
    run_tool("xdotool key ctrl+a ctrl+c");
    WAIT_UNTIL(offers("application/x-dyndraw") && objects_have("\"objects\""));
}

START_TEST(a_marked_up_screenshot_keeps_its_pixels_at_any_ui_scale)
{
    static char *const scales[] = {"--ui-scale=1", "--ui-scale=1.5", "--ui-scale=2"};
    if (!start_desktop())
        return;
    g_auto(Pixels) shot = make_shot(WIDTH, HEIGHT, false);
    start_empty(scales[_i]);
    copy_with_xclip("image/png", "shot.png");
    run_tool("xdotool key ctrl+v");
    WAIT_UNTIL(title_has("*"));
    run_tool("xdotool key a mousemove 700 450 mousedown 1 mousemove 730 470 mousemove 760 490 "
             "mouseup 1");
    /* Keys can overtake a click, which the window manager sees first. */
    WAIT_UNTIL((copy_inspection(), strstr(desktop.output, "\"type\":\"arrow\"")));
    copy_png();
    g_auto(Pixels) pasted = paste_with_xclip();
    const size_t marked = count_differences(shot, pasted, 0);
    ck_assert_uint_gt(marked, 0);
    ck_assert_uint_lt(marked, WIDTH * HEIGHT / 200);
    stop_desktop();
}
END_TEST

START_TEST(a_slow_reader_gets_a_whole_image_and_the_window_stays_live)
{
    if (!start_desktop())
        return;
    g_auto(Pixels) shot = make_shot(WIDTH, HEIGHT, true);
    start_empty(NULL);
    copy_with_xclip("image/png", "shot.png");
    run_tool("xdotool key ctrl+v");
    WAIT_UNTIL(title_has("*"));
    copy_png();
    start_peer("slow", "image/png", NULL, NULL);
    copy_inspection(); /* which also takes the image off the clipboard */
    run_tool("touch go");
    WAIT_UNTIL(exists("done"));
    g_auto(Pixels) pasted = read_pasted();
    ck_assert_uint_eq(count_differences(shot, pasted, 0), 0);
    stop_desktop();
}
END_TEST

static bool holder_is_running(void) {
    return prints("sh -c 'for p in $(grep -lx dyndraw-holder /proc/[0-9]*/comm); do "
                  "grep -zx \"HOME=$HOME\" ${p%comm}environ; done; true'",
                  "HOME=");
}

START_TEST(a_copy_outlives_the_program_until_something_else_is_copied)
{
    if (!start_desktop())
        return;
    g_auto(Pixels) shot = make_shot(900, 700, true);
    start_program("shot.png");
    run_tool("xdotool key ctrl+a ctrl+c");
    quit_program();
    g_auto(Pixels) pasted = paste_with_xclip();
    ck_assert_uint_eq(count_differences(shot, pasted, 0), 0);
    ck_assert(objects_have("\"type\":\"image\""));
    ck_assert(holder_is_running());
    copy_with_xclip("image/png", "shot.png");
    WAIT_UNTIL(!holder_is_running());
    stop_desktop();
}
END_TEST

START_TEST(a_clipboard_manager_takes_the_place_of_the_holder)
{
    if (!start_desktop())
        return;
    g_auto(Pixels) shot = make_shot(900, 700, true);
    start_peer("manager", NULL, NULL, NULL);
    start_program("shot.png");
    copy_png();
    quit_program();
    WAIT_UNTIL(exists("done"));
    g_auto(Pixels) pasted = read_pasted();
    ck_assert_uint_eq(count_differences(shot, pasted, 0), 0);
    ck_assert(!holder_is_running());
    stop_desktop();
}
END_TEST

START_TEST(an_owner_that_is_silent_or_has_too_much_does_not_hold_up_the_window)
{
    if (!start_desktop())
        return;
    g_free(write_text(desktop.home, "words", "Late café"));
    start_empty(NULL);
    start_peer("huge", NULL, NULL, NULL);
    run_tool("xdotool key ctrl+v");
    WAIT_UNTIL(exists("done"));
    ck_assert(!title_has("*"));

    const GPid xclip = copy_with_xclip("UTF8_STRING", "words");
    kill(xclip, SIGSTOP);
    run_tool("xdotool key ctrl+v r mousemove 700 450 mousedown 1 mousemove 760 490 mouseup 1");
    WAIT_UNTIL(title_has("*"));
    run_tool("xdotool key ctrl+z");
    WAIT_UNTIL(!title_has("*"));
    kill(xclip, SIGCONT);
    WAIT_UNTIL(title_has("*"));
    copy_everything();
    ASSERT_CONTAINS(desktop.output, "Late café");
    stop_desktop();
}
END_TEST

START_TEST(a_paste_from_before_the_copy_is_refused)
{
    if (!start_desktop())
        return;
    start_empty(NULL);
    run_tool("xdotool key r mousemove 700 450 click 1");
    copy_everything();
    start_peer("early", NULL, NULL, NULL);
    WAIT_UNTIL(exists("done"));
    stop_desktop();
}
END_TEST

START_TEST(objects_go_from_one_window_to_another)
{
    if (!start_desktop())
        return;
    g_autofree char *example = source_path("assets/examples/sign-in.dyndraw");
    start_program(example);
    copy_everything();
    const int count = count_of(desktop.output, "{\"id\":");
    const GPid first = desktop.program;
    g_autofree char *program = program_path();
    desktop.program = start_tool((char *[]){program, "second.dyndraw", NULL});
    WAIT_UNTIL(title_has("second.dyndraw"));
    WAIT_UNTIL(prints("xdotool key ctrl+z ctrl+v sleep 0.3", "") && title_has("*second"));
    kill(first, SIGKILL);
    waitpid(first, NULL, 0);
    copy_everything();
    ck_assert_int_gt(count, 5);
    ck_assert_int_eq(count_of(desktop.output, "{\"id\":"), count);
    stop_desktop();
}
END_TEST

static void drop_on_window(char *type, char *data) {
    run_tool("xdotool getactivewindow");
    g_autofree char *window = g_strdup(desktop.output);
    start_peer("drop", window, type, data);
    WAIT_UNTIL(exists("done"));
}

START_TEST(what_is_dropped_is_opened_or_placed_at_the_pointer)
{
    if (!start_desktop())
        return;
    g_free(make_shot(40, 20, false).argb);
    g_autofree char *json =
        double_quoted("{'format':'dyndraw','version':1,'view':{'x':0,'y':0,'zoom':1},'objects':["
                      "{'type':'rect','x':0,'y':0,'w':9,'h':9}]}");
    g_autofree char *drawing = write_text(desktop.home, "a plan.dyndraw", json);
    g_autofree char *image = in_home("shot.png");
    g_autofree char *drawing_uri = g_filename_to_uri(drawing, NULL, NULL);
    g_autofree char *image_uri = g_filename_to_uri(image, NULL, NULL);
    start_empty(NULL);
    drop_on_window("text/uri-list", drawing_uri);
    WAIT_UNTIL(title_has("a plan.dyndraw"));
    run_tool("xdotool getactivewindow mousemove --window %%1 500 400");
    drop_on_window("text/uri-list", image_uri);
    drop_on_window("text/plain", "one\ntwo");
    copy_everything();
    ASSERT_CONTAINS(desktop.output, "\"type\":\"image\",\"x\":480,\"y\":390,\"w\":40");
    ASSERT_CONTAINS(desktop.output, "\"one\\ntwo\"");
    stop_desktop();
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_case("clipboard", &tests);
    tcase_add_loop_test(tests, a_marked_up_screenshot_keeps_its_pixels_at_any_ui_scale, 0, 3);
    tcase_add_test(tests, a_slow_reader_gets_a_whole_image_and_the_window_stays_live);
    tcase_add_test(tests, a_copy_outlives_the_program_until_something_else_is_copied);
    tcase_add_test(tests, a_clipboard_manager_takes_the_place_of_the_holder);
    tcase_add_test(tests, an_owner_that_is_silent_or_has_too_much_does_not_hold_up_the_window);
    tcase_add_test(tests, a_paste_from_before_the_copy_is_refused);
    tcase_add_test(tests, objects_go_from_one_window_to_another);
    tcase_add_test(tests, what_is_dropped_is_opened_or_placed_at_the_pointer);
    return made;
}
