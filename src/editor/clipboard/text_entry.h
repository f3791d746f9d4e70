/* The object that pasted text becomes. */
#pragma once

#include "scene/node.h"

/* Free text, which wraps at a readable width if it has a long line. */
Entry text_entry_new(const char *text);

/* A table that shows the rows of formats/cells.h, the first as its heading. */
Entry table_entry_new(const GPtrArray *rows);
