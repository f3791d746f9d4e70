/* Keeps a process that acts at random from harming the machine, even as root. */
#pragma once

#include <stdbool.h>

/* From now on the kernel lets this thread, and those that it starts, write only within the folder,
 * and run no program but dyndraw-svg. Nor can they list "/" or the folders around this one.
 * Returns false if the kernel has no Landlock. */
bool confine_to(const char *folder);
