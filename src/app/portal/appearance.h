/* Follows the desktop's choice of light or dark, and of less motion, through its Settings portal.
 */
#pragma once

#include "editor/settings.h"

typedef struct Appearance Appearance;

/* Keeps `settings` up to date from the main loop. It waits a moment for the first answer, so that
 * the first frame is right. NULL if there is no session bus. */
Appearance *appearance_follow(Settings *settings);
void appearance_free(Appearance *appearance);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Appearance, appearance_free)
