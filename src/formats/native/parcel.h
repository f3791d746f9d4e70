/* Objects that were copied, left for the user's other windows where a clipboard holds only text.
 *
 * Other programs get only the words that can be seen. The objects lie in a file that only the user
 * can read, and are given out only for a clipboard that holds those very words. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Replaces any parcel at the path. Gives its receipt, for the caller to free, or NULL on failure.
 */
char *parcel_leave(const char *path, GBytes *words, GBytes *objects);

/* Whether the parcel at the path is still the one with that receipt. */
bool parcel_is_there(const char *path, const char *receipt);

/* The objects that were left with those words, or NULL. */
GBytes *parcel_collect(const char *path, GBytes *words);
