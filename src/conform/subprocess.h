/* Runs a plug-in's code in a child process, so that a crash or a hang is a fault to report.
 * Call these while the process has one thread. */
#pragma once

#include "object/draw.h"

/* Runs conform_check in a child. A case that takes over `patience` seconds counts as a hang. */
GPtrArray *conform_check_in_subprocess(const ObjectType *type, unsigned patience);

/* Loads the plug-in in a child, and describes a crash or a hang for the caller to free. NULL if
 * loading ends, whether or not the plug-in is accepted. */
char *conform_find_loading_fault(const char *path, unsigned patience);
