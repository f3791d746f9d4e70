/* Reads the overlay's panel, in the app that driver.h drives. */
#pragma once

#include <stdbool.h>

/* Each text that the panel's page paints, followed by a bar. For the caller to free. */
char *panel_text(void);

bool panel_says(const char *part);
