/* The built program in a real window, on an X server of the test's own. */
#include "program.h"
#include "support.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* It is Check's time limit that ends a wait in vain. */
#define WAIT_UNTIL(condition)                                                                      \
    while (!(condition))                                                                           \
    mark_point(), g_usleep(50000)

static TempFolder *home;
static GStrv environment;
static GPid server, manager, program;
static char *output; /* of the last tool */

/* A failed test ends with no clean-up. */
static void end_with_parent(void *unused) {
    (void)unused;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static GPid start(char **argv, GSpawnFlags flags, int *standard_output) {
    GPid pid = 0;
    ck_assert(g_spawn_async_with_pipes(
        home, argv, environment, flags | G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
        end_with_parent, NULL, &pid, NULL, standard_output, NULL, NULL));
    return pid;
}

static void stop(GPid pid, int signal_number) {
    kill(pid, signal_number);
    waitpid(pid, NULL, 0);
}

/* Returns whether the tool succeeded and printed `part`. */
static bool prints(const char *command, const char *part) {
    g_auto(GStrv) argv = NULL;
    int status = 0;
    ck_assert_msg(!program || waitpid(program, NULL, WNOHANG) == 0, "the program has ended");
    g_clear_pointer(&output, g_free);
    ck_assert(g_shell_parse_argv(command, NULL, &argv, NULL));
    ck_assert(g_spawn_sync(home, argv, environment,
                           G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, end_with_parent, NULL,
                           &output, NULL, &status, NULL));
    return status == 0 && strstr(output, part);
}

static void run(const char *command) {
    ck_assert_msg(prints(command, ""), "%s failed", command);
}

static bool title_has(const char *part) {
    return prints("xdotool getwindowfocus getwindowname", part);
}

static bool clipboard_has(const char *part) {
    /* xclip waits for ever if the clipboard changes hands while it asks. */
    return prints("timeout 5 xclip -out -selection clipboard", part);
}

static bool has_tools(void) {
    static const char *const tools[] = {"Xvfb", "openbox", "setxkbmap", "xdotool", "xclip"};
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        g_autofree char *path = g_find_program_in_path(tools[i]);
        if (!path) {
            g_autofree char *reason = g_strconcat(tools[i], " is not installed", NULL);
            skip(reason);
            return false;
        }
    }
    return true;
}

/* On key events SDL 2.26 calls strlen on a buffer of its own that it has not terminated. */
static void excuse_sdl_from_address_sanitizer(void) {
    const char *given = g_getenv("ASAN_OPTIONS");
    g_autofree char *options = g_strjoin(":", "intercept_strlen=0", given, NULL);
    environment = g_environ_setenv(environment, "ASAN_OPTIONS", options, TRUE);
}

static void start_desktop(void) {
    home = temp_folder_new();
    environment = environment_within(home);
    excuse_sdl_from_address_sanitizer();
    int from_server = -1;
    server = start((char *[]){"Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten",
                              "tcp", "-noreset", NULL},
                   G_SPAWN_STDERR_TO_DEV_NULL, &from_server);
    FILE *numbers = fdopen(from_server, "r");
    char display[16] = ":";
    ck_assert_msg(fgets(display + 1, sizeof display - 1, numbers), "Xvfb did not start");
    (void)fclose(numbers);
    environment = g_environ_setenv(environment, "DISPLAY", g_strchomp(display), TRUE);
    run("setxkbmap us -variant intl"); /* it has dead keys */
    /* Openbox can miss a window that is mapped before it has run its start-up command. */
    manager = start((char *[]){"openbox", "--sm-disable", "--startup", "touch ready", NULL},
                    G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL);
    WAIT_UNTIL(prints("ls", "ready"));
}

static void stop_desktop(void) {
    stop(manager, SIGKILL);
    stop(server, SIGTERM); /* so that it removes its socket */
    g_clear_pointer(&output, g_free);
    g_strfreev(environment);
    temp_folder_free(home);
}

/* Keys can be lost while a new window is getting the focus, so this asks until it is answered. */
static void copy_inspection(void) {
    WAIT_UNTIL(prints("xdotool key shift+F12", "") && clipboard_has("\"vtables\""));
}

/* Returns once it takes keys. `file` may be NULL. */
static void start_program(char *file) {
    g_autofree char *path = program_path();
    program = start((char *[]){path, file, NULL}, 0, NULL);
    WAIT_UNTIL(title_has(" - dyndraw"));
    copy_inspection();
}

static void quit_program(void) {
    int status = -1;
    run("xdotool key ctrl+q");
    ck_assert_int_eq(waitpid(program, &status, 0), program);
    ck_assert_int_eq(status, 0);
    program = 0;
}

static uintptr_t word_at(uintptr_t address) {
    g_autofree char *path = g_strdup_printf("/proc/%d/mem", program);
    const int memory = open(path, O_RDONLY);
    uintptr_t word = 0;
    ck_assert_msg(memory >= 0, "cannot open %s", path);
    ck_assert_int_eq(pread(memory, &word, sizeof word, (off_t)address), sizeof word);
    close(memory);
    return word;
}

static bool is_mapped_as(uintptr_t address, const char *permissions) {
    g_autofree char *path = g_strdup_printf("/proc/%d/maps", program);
    g_autofree char *maps = read_text(path);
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
        ck_assert(is_mapped_as(number_after(*line, "\"data\":\""), "rw-"));
        count++;
    }
    return count;
}

START_TEST(only_the_first_start_shows_the_tour)
{
    if (!has_tools())
        return;
    start_desktop();
    start_program(NULL);
    ASSERT_CONTAINS(output, "{\"id\":\"tour\",\"type\":\"frame\"");
    ck_assert_int_gt(confirm_against_memory(output), 10);
    quit_program();
    WAIT_UNTIL(!title_has(" - dyndraw"));
    start_program(NULL);
    ck_assert_int_eq(confirm_against_memory(output), 0);
    quit_program();
    stop_desktop();
}
END_TEST

START_TEST(widgets_work_and_the_overlay_tells_the_truth)
{
    if (!has_tools())
        return;
    start_desktop();
    g_autofree char *drawing =
        double_quoted("{'format':'dyndraw','version':1,'view':{'x':0,'y':0,'zoom':1},'objects':["
                      "{'id':'box','type':'textbox','x':100,'y':200,'w':300,'h':40},"
                      "{'id':'go','type':'button','x':100,'y':300,'w':300,'h':40,'label':'Go',"
                      "'on_click':[{'do':'set','target':'box','value':'Clicked'}]}]}");
    g_autofree char *path = write_text(home, "form.dyndraw", drawing);
    start_program(path);
    run("xdotool search --class ^dyndraw$");
    ck_assert(title_has("form.dyndraw - dyndraw"));
    run("xdotool key F5");
    run("xdotool getactivewindow mousemove --window %1 250 320 click 1");
    run("xdotool getactivewindow mousemove --window %1 380 220 click 1");
    run("xdotool type ', then typed'");
    run("xdotool key space dead_acute e");
    run("xdotool key ctrl+a ctrl+c");
    WAIT_UNTIL(clipboard_has("") && !strstr(output, "vtables"));
    ck_assert_str_eq(output, "Clicked, then typed é");
    run("xdotool key F12");
    copy_inspection();
    ck_assert_int_eq(confirm_against_memory(output), 2);
    quit_program();
    stop_desktop();
}
END_TEST

Suite *suite(void) {
    TCase *tests;
    Suite *made = suite_with_case("window", &tests);
    tcase_add_test(tests, only_the_first_start_shows_the_tour);
    tcase_add_test(tests, widgets_work_and_the_overlay_tells_the_truth);
    return made;
}
