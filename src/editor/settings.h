/* What the user has chosen for every drawing, kept in an INI file. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* With no path, they are kept in no file. */
typedef struct {
    char *path;
    bool dark, grid, snap, fold_panel, all_links;
    bool is_theme_chosen; /* or else `dark` follows the desktop */
    bool is_desktop_dark;
    bool animates; /* there is a window, and its desktop does not ask for less motion */
} Settings;

/* Reads the settings, and binds the file's keys. A missing file is no error; after any other, what
 * could be read holds. */
bool settings_load(Settings *settings, const char *path, GError **error);

/* Writes the settings. It keeps all else that is in the file, and leaves a file that it cannot read
 * alone. */
bool settings_save(const Settings *settings, GError **error);

void settings_follow_desktop(Settings *settings, bool is_dark);

void settings_finish(Settings *settings);
