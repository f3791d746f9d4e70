/* The files that were last opened or saved, in a list that all windows share. */
#pragma once

#include <glib.h>

/* The state folder may be NULL, and then there is no list. */

/* Absolute paths of those that still exist, newest first. */
GStrv recent_files(const char *state_folder);

void recent_add(const char *state_folder, const char *path);
