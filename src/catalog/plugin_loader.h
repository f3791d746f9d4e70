/* Maps a plug-in's file and finds its types. It is never unmapped, so no vtable ever dangles. A
 * plug-in links against the program itself, which exports only what the installed headers
 * declare. */
#pragma once

#include "object/draw.h"

typedef enum {
    /* Maps a copy, so that the file can be overwritten, which would tear a mapping of it, and
     * loaded again, which the loader does only under a new path. The copy has the file's name, and
     * is removed at exit. */
    MAP_A_COPY,
    MAP_IN_PLACE,
} MapMode;

/* Returns the NULL-terminated types of the plug-in at the absolute `path`. On failure it returns
 * NULL and sets `refusal`, for the caller to free. */
const ObjectType *const *plugin_open(const char *path, MapMode mode, char **refusal);
