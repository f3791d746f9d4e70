/* The SDL window. */
#pragma once

#include "editor/blocking_task.h"
#include "ui/shell.h"

typedef struct AppWindow AppWindow;

/* With a `scale` of 0 it takes the desktop's. */
AppWindow *window_open(double scale, GError **error);
void window_close(AppWindow *window);

/* Until the user quits; it fails if the display does first. It sleeps whenever there is nothing to
 * do. The sources of GLib's default main context run between events, and the window is repainted
 * after them. */
bool window_run(AppWindow *window, Shell *shell, GError **error);

/* It lasts until the window is closed. */
DynClipboard window_clipboard(const AppWindow *window);

/* For blocking tasks to put up in the window. It borrows the settings, and must go before the
 * window. */
BoxBusyIndicator window_new_indicator(AppWindow *window, const Settings *settings);
