/* The libraries in the user's data folder. Like the catalog of types, there is one shelf, and its
 * items last as long as the program. */
#pragma once

#include "formats/excalidraw/library.h"

/* Reads the files that are new or changed since the last call. */
void shelf_refresh(void);

/* What was wrong with the files that the last refresh read, a line for each; borrowed. */
const char *shelf_problems(void);

/* Every LibraryItem, in order of file name; borrowed until the next refresh. */
const GPtrArray *shelf_items(void);

/* Copies a sound library to the folder, unless it is there already. It replaces no other.
 * Returns how many items it has, or 0 on failure. */
guint shelf_install(const char *path, GError **error);

/* Whether a library has been installed since the last call of shelf_take_newcomer. */
bool shelf_has_newcomer(void);

/* The first item of the library that was just installed, or NULL. Call shelf_refresh first. */
const LibraryItem *shelf_take_newcomer(void);
