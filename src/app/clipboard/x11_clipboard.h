/* The clipboard under X11 and XWayland. It works from GLib's default main context. */
#pragma once

#include "interact/clipboard.h"

/* The box is empty if the display cannot be reached. Dropping it passes what was copied to the
 * desktop's clipboard manager, or else to a holder process. */
BoxClipboard x11_clipboard_new(void);

/* The holder process's main loop. It returns when something else is copied. */
bool x11_clipboard_hold(void);
