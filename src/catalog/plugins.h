/* The plug-ins in use: those that the user named, and those in the plug-in folder.
 * A refusal is one line that starts with the file's name. */
#pragma once

#include "object/draw.h"

/* Adds the file's types to the catalog, all or none, unless it is loaded already.
 * Returns NULL, or the refusal for the caller to free. */
char *plugins_add(const char *path);

/* Calls plugins_add for each file of the plug-in folder, in sorted order. Returns the refusals, a
 * line each, for the caller to free; NULL if there are none. */
char *plugins_add_folder(void);

/* Loads every file afresh, and drops those that have left the folder. One that is refused keeps the
 * types it had. Returns as plugins_add_folder does, and counts the rest in `loaded`. */
char *plugins_reload(size_t *loaded);

/* The types of a loaded plug-in, borrowed and up to a NULL; NULL if the file is not loaded. */
const ObjectType *const *plugin_types(const char *path);

bool type_is_from_plugin(const ObjectType *type);
