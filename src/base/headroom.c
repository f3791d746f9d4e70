#include "base/headroom.h"

#include <glib.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sysinfo.h>
#include <unistd.h>

enum { SPARE_BYTES = 96 << 20 };

/* What is left to allocate for an object once it has been read, if each array has just doubled. */
enum { SCENE_BYTES_PER_OBJECT = 350, OBJECTS_BETWEEN_LOOKS = 1 << 14 };

static const double SHARE_OF_MACHINE = 0.8;

static bool is_within_limits(size_t bytes) {
    void *trial = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return trial != MAP_FAILED && munmap(trial, bytes) == 0;
}

static double number_in(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && g_ascii_isdigit(*text)
               ? g_ascii_strtod(text, NULL)
               : INFINITY;
}

/* A group is bound by the caps of all that it lies in. */
static double lowest_cap(const char *root, const char *group, const char *name) {
    g_autofree char *folder = g_build_filename(root, group, NULL),
                    *outer = g_path_get_dirname(group);
    const double own = number_in(folder, name);
    return strlen(group) > 1 ? fmin(own, lowest_cap(root, outer, name)) : own;
}

double memory_within_groups(const char *groups, const char *root, double ram, double swap) {
    g_autofree char *old_root = g_build_filename(root, "memory", NULL);
    g_auto(GStrv) lines = g_strsplit(groups, "\n", -1);
    double both = INFINITY;
    for (char **line = lines; *line; line++) {
        const char *old_group = strstr(*line, ":memory:/");
        if (g_str_has_prefix(*line, "0::/")) {
            ram = fmin(ram, lowest_cap(root, strchr(*line, '/'), "memory.max"));
            swap = fmin(swap, lowest_cap(root, strchr(*line, '/'), "memory.swap.max"));
        } else if (old_group) {
            ram = fmin(ram, lowest_cap(old_root, strchr(old_group, '/'), "memory.limit_in_bytes"));
            both = lowest_cap(old_root, strchr(old_group, '/'), "memory.memsw.limit_in_bytes");
        }
    }
    return fmin(ram + swap, both);
}

static void *measure_memory(void *total) {
    struct sysinfo machine = {0};
    sysinfo(&machine);
    g_autofree char *groups = NULL;
    g_file_get_contents("/proc/self/cgroup", &groups, NULL, NULL);
    *(double *)total = memory_within_groups(groups ? groups : "", "/sys/fs/cgroup",
                                            (double)machine.totalram * machine.mem_unit,
                                            (double)machine.totalswap * machine.mem_unit);
    return total;
}

/* Linux grants more than it has, and kills whoever uses it. */
static bool fits_machine(size_t bytes) {
    static GOnce once = G_ONCE_INIT;
    static double total;
    g_once(&once, measure_memory, &total);
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.arena + heap.hblkhd + bytes) <= SHARE_OF_MACHINE * total;
}

bool has_headroom(size_t bytes) {
    return is_within_limits(bytes + SPARE_BYTES) && fits_machine(bytes);
}

bool has_headroom_for_scene(size_t objects, size_t *looked) {
    if (objects < *looked + OBJECTS_BETWEEN_LOOKS)
        return true;
    *looked = objects;
    return has_headroom(objects * SCENE_BYTES_PER_OBJECT);
}

static void on_fatal_error(const char *domain, GLogLevelFlags level, const char *message,
                           void *status) {
    if (strstr(message, "failed to allocate")) {
        fputs(PACKAGE_NAME ": there is not enough memory to go on\n", stderr);
        _exit(GPOINTER_TO_INT(status));
    }
    g_log_default_handler(domain, level, message, NULL);
}

void exit_when_out_of_memory(int status) {
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_fatal_error,
                      GINT_TO_POINTER(status));
}
