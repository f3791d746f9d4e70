/* A value for each Id, found by indexing. Ids are numbered across all drawings, so the table comes
 * in pages: a small scene pays only for those that its own ids fall in. */
#pragma once

#include "object/symbol.h"

#include <glib.h>

enum { IDS_PER_PAGE = 256 };

typedef GPtrArray IdTable;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IdTable, g_ptr_array_unref)

static inline IdTable *id_table_new(void) {
    return g_ptr_array_new_with_free_func(g_free);
}

/* The id's value. Values are all of one size, and start as zeros. */
static inline void *id_table_at(IdTable *table, Id id, size_t size) {
    const guint page = id / IDS_PER_PAGE;
    if (page >= table->len)
        g_ptr_array_set_size(table, (int)page + 1);
    if (!table->pdata[page])
        table->pdata[page] = g_malloc0_n(IDS_PER_PAGE, size);
    return (char *)table->pdata[page] + id % IDS_PER_PAGE * size;
}
