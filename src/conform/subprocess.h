/* Runs a plug-in's code in a child process, so that a crash or a hang is a fault to report.
 * Call these while the process has one thread. */
#pragma once

#include "object/draw.h"

/* As conform_check. A case that takes more than `patience` seconds is taken to hang. */
GPtrArray *conform_check_in_subprocess(const ObjectType *type, unsigned patience);

/* NULL if loading the file comes to an end, whether or not it is accepted; or else what happened,
 * for the caller to free. */
char *conform_find_loading_fault(const char *path, unsigned patience);
