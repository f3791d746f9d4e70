#include "scene/indexes.h"

Indexes *indexes_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(size_t));
}

void indexes_add_range(Indexes *indexes, size_t first, size_t end) {
    guint at = indexes->len;
    g_array_set_size(indexes, at + (guint)(MAX(first, end) - first));
    while (first < end)
        INDEX_AT(indexes, at++) = first++;
}

static int compare(const void *first, const void *second) {
    const size_t a = *(const size_t *)first, b = *(const size_t *)second;
    return (a > b) - (a < b);
}

void indexes_sort(Indexes *indexes) {
    guint in_order = 1;
    while (in_order < indexes->len &&
           INDEX_AT(indexes, in_order - 1) <= INDEX_AT(indexes, in_order))
        in_order++;
    if (in_order < indexes->len)
        g_array_sort(indexes, compare);
}

void indexes_make_set(Indexes *indexes) {
    indexes_sort(indexes);
    guint kept = 0;
    for (guint i = 0; i < indexes->len; i++)
        if (kept == 0 || INDEX_AT(indexes, i) != INDEX_AT(indexes, kept - 1))
            INDEX_AT(indexes, kept++) = INDEX_AT(indexes, i);
    g_array_set_size(indexes, kept);
}

bool indexes_contain(const Indexes *indexes, size_t index) {
    return g_array_binary_search((Indexes *)indexes, &index, compare, NULL);
}
