/* Keeps the unsaved edits when the program is ended from outside: by a signal, or by the loss of
 * its display. */
#pragma once

#include "ui/shell.h"

/* Installs the handlers. They borrow the shell until ending_unguard. */
void ending_guard(Shell *shell);
void ending_unguard(void);

/* Whether a signal to end has come since the last call, and waits for the main loop. */
bool ending_is_due(void);
