/* Dialogs that wrap the app's own, and leave choosing files to the desktop where it offers to. */
#pragma once

#include "ui/shell.h"

/* They stand in for the editor's until they are dropped. `parent` names our window as the portal
 * wants it, or is empty. */
BoxDialogs portal_dialogs_install(Shell *shell, const char *parent);
