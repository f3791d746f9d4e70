/* For tests that start the built program. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* For the caller to free. */
char *program_path(void);

/* This process's environment, but with no display or desktop, and with `home` as the home. */
GStrv environment_within(const char *home);

/* Whether a tool is on PATH. If it is not, this calls skip(). */
bool is_installed_or_skip(const char *tool);

/* Sets up a child to end with the test, since a failed test ends with no clean-up. */
void end_with_parent(void *unused);
