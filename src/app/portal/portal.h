/* Dialogs that wrap the app's own, and leave choosing files to the desktop where it offers to. */
#pragma once

#include "ui/shell.h"

/* Replaces the editor's dialogs until the result is dropped. `parent` is the portal's identifier
 * for our window, or is empty. */
BoxDialogs portal_dialogs_install(Shell *shell, const char *parent);
