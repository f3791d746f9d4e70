/* Cells as a spreadsheet copies them: separated by tabs, and quoted if they hold a tab or a line
 * break. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The rows, each a GStrv, for the caller to unref. They may differ in length. */
GPtrArray *cells_parse(const char *text);

/* Whether the tabs part columns, rather than indent lines as they do in code. */
bool cells_have_columns(const GPtrArray *rows);
