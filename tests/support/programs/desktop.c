#include "support/programs/desktop.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

enum { SCREEN_WIDTH = 1400, SCREEN_HEIGHT = 900 };

Desktop desktop;
static GStrv environment;
static GPid server, manager;

static GPid start(char **argv, GSpawnFlags flags, int *standard_output) {
    GPid pid = 0;
    ck_assert(g_spawn_async_with_pipes(
        desktop.home, argv, environment, flags | G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
        end_with_parent, NULL, &pid, NULL, standard_output, NULL, NULL));
    return pid;
}

static void stop(GPid pid, int signal_number) {
    kill(pid, signal_number);
    waitpid(pid, NULL, 0);
}

void set_desktop_variable(const char *name, const char *value) {
    environment = g_environ_setenv(environment, name, value, TRUE);
}

GPid start_tool(char **argv) {
    return start(argv, G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL);
}

bool prints(const char *command, const char *part) {
    g_auto(GStrv) argv = NULL;
    int status = 0;
    ck_assert_msg(!desktop.program || waitpid(desktop.program, NULL, WNOHANG) == 0,
                  "the program has ended");
    g_clear_pointer(&desktop.output, g_free);
    ck_assert(g_shell_parse_argv(command, NULL, &argv, NULL));
    ck_assert(g_spawn_sync(desktop.home, argv, environment,
                           G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, end_with_parent, NULL,
                           &desktop.output, NULL, &status, NULL));
    return status == 0 && strstr(desktop.output, part);
}

void run_tool(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ck_assert_msg(prints(command, ""), "%s failed", command);
}

bool title_has(const char *part) {
    return prints("xdotool getwindowfocus getwindowname", part);
}

bool clipboard_has(const char *part) {
    /* xclip waits for ever if the clipboard changes hands while it asks. */
    return prints("timeout 5 xclip -out -selection clipboard", part);
}

/* On key events SDL 2.26 calls strlen on a buffer of its own that it has not terminated. */
static void excuse_sdl_from_address_sanitizer(void) {
    const char *given = g_getenv("ASAN_OPTIONS");
    g_autofree char *options = g_strjoin(":", "intercept_strlen=0", given, NULL);
    environment = g_environ_setenv(environment, "ASAN_OPTIONS", options, TRUE);
}

static void start_server(void) {
    int from_server = -1;
    g_autofree char *screen = g_strdup_printf("%dx%dx24", SCREEN_WIDTH, SCREEN_HEIGHT);
    server = start((char *[]){"Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp",
                              "-noreset", "-nocursor", "-fbdir", desktop.home, NULL},
                   G_SPAWN_STDERR_TO_DEV_NULL, &from_server);
    FILE *numbers = fdopen(from_server, "r");
    char display[16] = ":";
    ck_assert_msg(fgets(display + 1, sizeof display - 1, numbers), "Xvfb did not start");
    (void)fclose(numbers);
    environment = g_environ_setenv(environment, "DISPLAY", g_strchomp(display), TRUE);
    run_tool("setxkbmap us -variant intl"); /* it has dead keys */
    /* Openbox can miss a window that is mapped before it has run its start-up command. */
    manager = start((char *[]){"openbox", "--sm-disable", "--startup", "touch ready", NULL},
                    G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, NULL);
    WAIT_UNTIL(prints("ls", "ready"));
}

static void stop_server(void) {
    stop(manager, SIGKILL);
    stop(server, SIGTERM); /* so that it removes its socket */
}

void lose_the_server(void) {
    stop_server();
    ck_assert_int_eq(waitpid(desktop.program, NULL, 0), desktop.program);
    desktop.program = 0;
    run_tool("rm ready");
    start_server();
}

bool start_desktop(void) {
    static const char *const tools[] = {"Xvfb", "openbox", "setxkbmap", "xdotool", "xclip"};
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        if (!is_installed_or_skip(tools[i]))
            return false;
    desktop.home = temp_folder_new();
    environment = environment_within(desktop.home);
    excuse_sdl_from_address_sanitizer();
    start_server();
    return true;
}

void stop_desktop(void) {
    if (desktop.program)
        stop(desktop.program, SIGKILL);
    desktop.program = 0;
    stop_server();
    g_clear_pointer(&desktop.output, g_free);
    g_strfreev(environment);
    temp_folder_free(desktop.home);
}

/* Keys can be lost while a new window is getting the focus, so this asks until it is answered. */
void copy_inspection(void) {
    WAIT_UNTIL(prints("xdotool key shift+F12", "") && clipboard_has("\"vtables\""));
}

void start_program(char *file) {
    g_autofree char *path = program_path();
    desktop.program = start((char *[]){path, file, NULL}, 0, NULL);
    WAIT_UNTIL(title_has(" - dyndraw"));
    copy_inspection();
}

void quit_program(void) {
    int status = -1;
    run_tool("xdotool key ctrl+q");
    ck_assert_int_eq(waitpid(desktop.program, &status, 0), desktop.program);
    ck_assert_int_eq(status, 0);
    desktop.program = 0;
}

/* Xvfb keeps its screen in a file, which ends with the pixels. */
Pixels screen_pixels(Rect area) {
    g_autofree char *path = g_build_filename(desktop.home, "Xvfb_screen0", NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    ck_assert_ptr_nonnull(file);
    const char *end = g_mapped_file_get_contents(file) + g_mapped_file_get_length(file);
    uint32_t *screen = (uint32_t *)end - (ptrdiff_t)SCREEN_WIDTH * SCREEN_HEIGHT;
    return opaque_part((Pixels){.argb = screen, .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT},
                       area);
}

Pixels opaque_part(Pixels whole, Rect area) {
    ck_assert(rect_encloses((Rect){0, 0, whole.width, whole.height}, area));
    const Pixels part = {.argb = g_new(uint32_t, (size_t)(area.w * area.h)),
                         .width = (int)area.w,
                         .height = (int)area.h};
    for (int y = 0; y < part.height; y++)
        for (int x = 0; x < part.width; x++)
            part.argb[y * part.width + x] =
                whole.argb[((int)area.y + y) * whole.width + (int)area.x + x] | 0xff000000;
    return part;
}
