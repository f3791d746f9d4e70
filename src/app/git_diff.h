/* git's external diff driver. */
#pragma once

#include <glib.h>

/* The text for one changed path, for the caller to free. `arguments` are those that git passes. An
 * error becomes a line of the text, since git would stop at a failure, and show none of the other
 * files. */
char *git_diff_text(char **arguments);
