/* Names the formats that are not read. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Sets a FORMAT_ERROR that says what the file is, by its content, and returns false. */
bool fail_as_other_format(GBytes *file, GError **error);
