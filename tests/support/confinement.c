#include "support/confinement.h"

#include <check.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <glib.h>
#include <linux/landlock.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* All that the first version of Landlock knows, but for reading files. */
static const uint64_t RESTRICTED =
    ((LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1) & ~LANDLOCK_ACCESS_FS_READ_FILE;

static void allow(int rules, const char *path, uint64_t access) {
    const struct landlock_path_beneath_attr rule = {access, open(path, O_PATH | O_CLOEXEC)};
    ck_assert_msg(syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0,
                  "no rule can be made for %s", path);
    close(rule.parent_fd);
}

static void allow_svg_program(int rules) {
    g_autofree char *test = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(test);
    g_autofree char *program = g_build_filename(folder, "dyndraw-svg", NULL);
    Dl_info loader;
    ck_assert(dladdr(GSIZE_TO_POINTER(getauxval(AT_BASE)), &loader));
    allow(rules, program, LANDLOCK_ACCESS_FS_EXECUTE);
    allow(rules, loader.dli_fname, LANDLOCK_ACCESS_FS_EXECUTE);
    allow(rules, "/dev/null", LANDLOCK_ACCESS_FS_WRITE_FILE);
}

bool confine_to(const char *folder) {
    /* For fonts, and for the sanitizers. */
    static const char *const listed[] = {"/usr", "/etc", "/proc"};
    const struct landlock_ruleset_attr handled = {.handled_access_fs = RESTRICTED};
    const int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (rules < 0)
        return false;
    allow(rules, folder, RESTRICTED & ~LANDLOCK_ACCESS_FS_EXECUTE);
    for (size_t i = 0; i < G_N_ELEMENTS(listed); i++)
        allow(rules, listed[i], LANDLOCK_ACCESS_FS_READ_DIR);
    allow_svg_program(rules);
    ck_assert(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    ck_assert(syscall(SYS_landlock_restrict_self, rules, 0) == 0);
    close(rules);
    return true;
}
