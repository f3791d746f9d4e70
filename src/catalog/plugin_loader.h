/* Maps a plug-in's file and finds its types. It is never unmapped, so no vtable ever dangles. */
#pragma once

#include "object/draw.h"

typedef enum {
    /* The file may then be overwritten, which would tear a mapping of it, and loaded again, which
     * the loader does only under another path. The copy has its name, and is removed at exit. */
    MAP_A_COPY,
    MAP_IN_PLACE,
} MapMode;

/* `path` is absolute. Gives the types, up to a NULL; or else NULL, and in `refusal` the reason for
 * the caller to free. */
const ObjectType *const *plugin_open(const char *path, MapMode mode, char **refusal);
