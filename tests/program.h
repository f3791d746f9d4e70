/* For tests that start the built program. */
#pragma once

#include <glib.h>

/* For the caller to free. */
char *program_path(void);

/* This process's environment, but with no display or desktop, and with `home` as the home. */
GStrv environment_within(const char *home);
