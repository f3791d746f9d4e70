/* The SDL window. */
#pragma once

#include "ui/shell.h"

typedef struct AppWindow AppWindow;

/* With a `scale` of 0 it takes the desktop's. */
AppWindow *window_open(double scale, GError **error);
void window_close(AppWindow *window);

/* Until the user quits. It sleeps whenever there is nothing to do. The sources of GLib's default
 * main context run between events, and the window is repainted after them. */
void window_run(AppWindow *window, Shell *shell);

/* It lasts until the window is closed. */
DynClipboard window_clipboard(const AppWindow *window);
