/* Pasting into text that is being edited. */
#pragma once

#include "ui/shell.h"

/* If the event is Ctrl+V, fetches the clipboard's text and returns true. The text goes to the shell
 * as an event, now or later, provided that the caret is still in the same field. */
bool text_paste_start(Shell *shell, const InputEvent *event);
