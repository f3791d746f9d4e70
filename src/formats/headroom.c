#include "formats/headroom.h"

#include <glib.h>
#include <malloc.h>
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

/* Linux grants more than it has, and kills whoever uses it. */
static bool fits_machine(size_t bytes) {
    const struct mallinfo2 heap = mallinfo2();
    struct sysinfo machine = {0};
    sysinfo(&machine);
    return (double)(heap.arena + heap.hblkhd + bytes) <=
           SHARE_OF_MACHINE * (double)(machine.totalram + machine.totalswap) * machine.mem_unit;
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
