/* The SDL window. */
#pragma once

#include "editor/blocking_task.h"
#include "ui/shell.h"

typedef struct AppWindow AppWindow;

/* Opens the window. A `scale` of 0 means the desktop's. */
AppWindow *window_open(double scale, GError **error);
void window_close(AppWindow *window);

/* Runs the event loop until the user quits, or fails if the display is lost. It sleeps when idle.
 * The sources of GLib's default main context run between events, and a repaint follows them. */
bool window_run(AppWindow *window, Shell *shell, GError **error);

/* The window's clipboard, borrowed until the window is closed. */
DynClipboard window_clipboard(const AppWindow *window);

/* A busy indicator for blocking tasks. It borrows the settings; drop it before closing the
 * window. */
BoxBusyIndicator window_new_indicator(AppWindow *window, const Settings *settings);
