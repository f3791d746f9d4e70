/* GLib ends the program when memory runs out, so a reader asks first, and refuses in words. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define NO_HEADROOM "there is not enough memory to open it"

/* Whether that many more bytes can be had, with enough left over to go on working. The limits of
 * the process, those of its control groups and the size of the machine count. It costs a few system
 * calls. */
bool has_headroom(size_t bytes);

/* Whether a scene can still be made of that many objects, which have been read. It is for calling
 * after each one, and looks only when there are many more than `looked`, which starts at 0. */
bool has_headroom_for_scene(size_t objects, size_t *looked);

/* How many of a machine's bytes a process may use. `groups` is the text of its /proc/self/cgroup,
 * and `root` is where control groups, of either version, are mounted. */
double memory_within_groups(const char *groups, const char *root, double ram, double swap);

/* From now on, memory that runs out anywhere ends the program with a line of words and this status,
 * in place of a trap. */
void exit_when_out_of_memory(int status);
