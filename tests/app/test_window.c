/* The built program in a real window. */
#include "scene/query.h"
#include "support/programs/desktop.h"
#include "support/walk/walk.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static uintptr_t word_at(uintptr_t address) {
    g_autofree char *path = g_strdup_printf("/proc/%d/mem", desktop.program);
    const int memory = open(path, O_RDONLY);
    uintptr_t word = 0;
    ck_assert_msg(memory >= 0, "cannot open %s", path);
    ck_assert_int_eq(pread(memory, &word, sizeof word, (off_t)address), sizeof word);
    close(memory);
    return word;
}

/* A list that changes as it is read can lose lines, so this reads until two agree. */
static char *steady_maps(void) {
    g_autofree char *path = g_strdup_printf("/proc/%d/maps", desktop.program);
    for (;;) {
        g_autofree char *first = read_text(path), *second = read_text(path);
        if (strcmp(first, second) == 0)
            return g_steal_pointer(&first);
    }
}

static bool is_mapped_as(uintptr_t address, const char *permissions) {
    g_autofree char *maps = steady_maps();
    for (char *at = maps; *at; at = strchr(at, '\n') + 1) {
        const uintptr_t first = g_ascii_strtoull(at, &at, 16);
        const uintptr_t end = g_ascii_strtoull(at + 1, &at, 16);
        if (address >= first && address < end)
            return g_str_has_prefix(at + 1, permissions);
    }
    return false;
}

static uintptr_t number_after(const char *line, const char *key) {
    ASSERT_CONTAINS(line, key);
    return g_ascii_strtoull(strstr(line, key) + strlen(key), NULL, 0);
}

/* Returns how many objects the JSON reports. */
static int confirm_against_memory(const char *json) {
    g_auto(GStrv) lines = g_strsplit(json, "\n", -1);
    int count = 0;
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, "{\"id\":"))
            continue;
        const uintptr_t vtable = number_after(*line, "\"vtable\":\"");
        ck_assert_msg(is_mapped_as(vtable, "r--"), "not read-only: %s", *line);
        ck_assert_uint_eq(word_at(vtable + sizeof vtable), number_after(*line, "\"size\":"));
        ck_assert_uint_eq(word_at(vtable + 2 * sizeof vtable), number_after(*line, "\"align\":"));
        const uintptr_t data = number_after(*line, "\"data\":\"");
        if (number_after(*line, "\"size\":") == 0)
            ck_assert_uint_eq(data, number_after(*line, "\"align\":"));
        else
            ck_assert(is_mapped_as(data, "rw-"));
        count++;
    }
    return count;
}

START_TEST(only_the_first_start_shows_the_tour)
{
    if (!start_desktop())
        return;
    start_program(NULL);
    ASSERT_CONTAINS(desktop.output, "\"type\":\"frame\"");
    ck_assert_int_gt(confirm_against_memory(desktop.output), 10);
    quit_program();
    WAIT_UNTIL(!title_has(" - dyndraw"));
    start_program(NULL);
    ck_assert_int_eq(confirm_against_memory(desktop.output), 0);
    quit_program();
    stop_desktop();
}
END_TEST

START_TEST(widgets_work_and_the_overlay_tells_the_truth)
{
    if (!start_desktop())
        return;
    g_autofree char *drawing =
        double_quoted("{'format':'dyndraw','version':1,'view':{'x':0,'y':0,'zoom':1},'objects':["
                      "{'id':'box','type':'textbox','x':100,'y':200,'w':300,'h':40},"
                      "{'id':'go','type':'button','x':100,'y':300,'w':300,'h':40,'label':'Go',"
                      "'on_click':[{'do':'set','target':'box','value':'Clicked'}]}]}");
    g_autofree char *path = write_text(desktop.home, "form.dyndraw", drawing);
    start_program(path);
    run_tool("xdotool search --class ^dyndraw$");
    ck_assert(title_has("form.dyndraw - dyndraw"));
    run_tool("xdotool key F5");
    run_tool("xdotool getactivewindow mousemove --window %%1 250 320 click 1");
    run_tool("xdotool getactivewindow mousemove --window %%1 380 220 click 1");
    run_tool("xdotool type ', then typed'");
    run_tool("xdotool key space dead_acute e");
    run_tool("xdotool key ctrl+a ctrl+c");
    WAIT_UNTIL(clipboard_has("") && !strstr(desktop.output, "vtables"));
    ck_assert_str_eq(desktop.output, "Clicked, then typed é");
    run_tool("xdotool key F12");
    copy_inspection();
    ck_assert_int_eq(confirm_against_memory(desktop.output), 2);
    quit_program();
    stop_desktop();
}
END_TEST

/* The real window cannot be asked what it shows. So the app is also driven in this process, where
 * it can be, and the two must show the same pixels. */

static Point window_origin;

static bool window_matches_app(Rect box) {
    const Point corner = on_screen(rect_origin(box));
    const Point far = on_screen(rect_at(box, (Point){1, 1}));
    const Rect area = {round(corner.x), round(corner.y), round(far.x - corner.x),
                       round(far.y - corner.y)};
    g_auto(Pixels) whole = screenshot();
    g_auto(Pixels) wanted = opaque_part(whole, area);
    g_auto(Pixels) shown = screen_pixels(rect_moved(area, window_origin));
    return count_differences(wanted, shown, 8) == 0;
}

static void make_move_in_window(const Move *move) {
    if (move->kind == CLICK) {
        const Point at = point_add(window_origin, on_screen(move_point(move)));
        run_tool("xdotool mousemove %.0f %.0f click 1", at.x, at.y);
    } else if (move->kind == TYPE_IN) {
        run_tool("xdotool type '%s'", move->text);
    } else if (move->kind == PRESS) {
        run_tool("xdotool key %s", strcmp(move->text, "Enter") == 0 ? "Return" : move->text);
    } else {
        WAIT_UNTIL(window_matches_app(
            scene_footprint(app.editor->scene, index_of(app.editor->scene, move->id))));
    }
}

START_TEST(the_sign_in_example_can_be_walked_through)
{
    if (!start_desktop())
        return;
    g_autofree char *path = source_path(SIGN_IN_EXAMPLE);
    start_program(path);
    run_tool("xdotool getactivewindow windowmove 50 50 windowsize --sync %d %d", DRIVER_WIDTH,
             DRIVER_HEIGHT);
    run_tool("xdotool getactivewindow mousemove --window %%1 0 0 getmouselocation");
    window_origin = (Point){(double)number_after(desktop.output, "x:"),
                            (double)number_after(desktop.output, "y:")};
    run_tool("xdotool key F5");
    editor_set_drawing(app.editor, drawing_open(path, NULL), NULL);
    press_keys("F5");
    for (const Move *move = sign_in_walk; move->kind; move++) {
        make_move_in_window(move);
        make_move_in_app(move);
    }
    quit_program();
    stop_desktop();
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_app("window", &tests);
    tcase_add_test(tests, only_the_first_start_shows_the_tour);
    tcase_add_test(tests, widgets_work_and_the_overlay_tells_the_truth);
    tcase_add_test(tests, the_sign_in_example_can_be_walked_through);
    return made;
}
