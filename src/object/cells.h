/* Splits a row that is typed as code, such as "id int PK" or "+ save(): void", into its cells. */
#pragma once

#include <glib.h>

/* The cells, trimmed, for the caller to free. There is at least one, and the first is a part of
 * `row`. A row with | in it is split there, as a table's is. Any other has up to three: a name, a
 * type, and keys such as PK or NOT NULL. */
GStrv declaration_cells(const char *row);
