/* Headless Chromium, driven through the DevTools protocol on a pair of pipes. */
#pragma once

#include "support/support.h"

/* Returns false, having called skip(), if Chromium is not installed. */
bool start_browser(void);
void stop_browser(void);

/* Returns once the page has loaded from a file. */
void browser_open(GBytes *html);

/* In CSS pixels. A page opens at 1000 by 720. */
void browser_resize(int width, int height);

/* The value of a JavaScript expression as a text, which lasts until the next call. */
const char *browser_ask(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Input comes as the browser's own events, not as a script's. */
void browser_click(Point at);
void browser_type(const char *text);

/* One key, named as press_keys() names it. */
void browser_press(const char *chord);

Pixels browser_screenshot(void);

/* The first sign that a page asked for anything but itself, broke its content policy, threw an
 * error or opened a dialog; "" if there has been none. */
const char *browser_trouble(void);
