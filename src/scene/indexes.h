/* Sets of places in a scene. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A GArray of size_t, in rising order. */
typedef GArray Indexes;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Indexes, g_array_unref)
#define INDEX_AT(indexes, i) g_array_index(indexes, size_t, i)

Indexes *indexes_new(void);
void indexes_add_range(Indexes *indexes, size_t first, size_t end);
void indexes_sort(Indexes *indexes);

/* Sorts the indexes, and drops repeats. */
void indexes_make_set(Indexes *indexes);

bool indexes_contain(const Indexes *indexes, size_t index);

/* From `first` up to but not including `end`. All zero is empty. */
typedef struct {
    size_t first, end;
} IndexRange;
