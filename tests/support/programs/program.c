#include "support/programs/program.h"

#include "support/support.h"

#include <signal.h>
#include <sys/prctl.h>

char *program_path(void) {
    g_autofree char *test = g_file_read_link("/proc/self/exe", NULL);
    return g_canonicalize_filename("../../../dyndraw", test);
}

GStrv environment_within(const char *home) {
    static const char *const dropped[] = {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER",
                                          "XMODIFIERS", "SESSION_MANAGER"};
    static const char *const folders[] = {"HOME",           "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                          "XDG_STATE_HOME", "XDG_CACHE_HOME",  "XDG_RUNTIME_DIR",
                                          "TMPDIR"};
    GStrv environment = g_get_environ();
    for (size_t i = 0; i < G_N_ELEMENTS(dropped); i++)
        environment = g_environ_unsetenv(environment, dropped[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        environment = g_environ_setenv(environment, folders[i], home, TRUE);
    /* Unset, it would make SDL look for the user's bus, or start one. */
    environment = g_environ_setenv(environment, "DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
    return g_environ_setenv(environment, "LC_ALL", "C.UTF-8", TRUE);
}

bool is_installed_or_skip(const char *tool) {
    g_autofree char *path = g_find_program_in_path(tool);
    g_autofree char *reason = g_strconcat(tool, " is not installed", NULL);
    if (!path)
        skip(reason);
    return path != NULL;
}

void end_with_parent(void *unused) {
    (void)unused;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}
