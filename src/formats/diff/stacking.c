/* The fewest moves that turn one stacking order into another: among each set of siblings, all but
 * a longest run that is in the same order in both. */
#include "formats/diff/revision.h"

typedef struct {
    Id parent;
    size_t index, earlier_index;
    size_t previous; /* in the longest run that ends here */
} Sibling;

static int compare_siblings(const void *a, const void *b) {
    const Sibling *first = a, *second = b;
    if (first->parent != second->parent)
        return first->parent < second->parent ? -1 : 1;
    return (first->index > second->index) - (first->index < second->index);
}

/* Patience sorting. ends[n] is the lowest end of a run of n + 1. */
static size_t end_of_longest_run(Sibling *siblings, size_t count) {
    g_autofree size_t *ends = g_new0(size_t, count);
    size_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        size_t low = 0;
        for (size_t high = longest; low < high;) {
            const size_t middle = (low + high) / 2;
            if (siblings[ends[middle]].earlier_index < siblings[i].earlier_index)
                low = middle + 1;
            else
                high = middle;
        }
        siblings[i].previous = low > 0 ? ends[low - 1] : SCENE_NONE;
        ends[low] = i;
        longest = MAX(longest, low + 1);
    }
    return ends[longest - 1];
}

static void find_shifts(Sibling *siblings, size_t count, Shift *shifts) {
    size_t staying = end_of_longest_run(siblings, count);
    for (size_t i = count; i-- > 0;) {
        const bool has_passed =
            staying != SCENE_NONE && siblings[staying].earlier_index > siblings[i].earlier_index;
        shifts[siblings[i].index] = i == staying ? SHIFT_NONE
                                    : has_passed ? SHIFT_FORWARD
                                                 : SHIFT_BACKWARD;
        if (i == staying)
            staying = siblings[i].previous;
    }
}

Shift *revision_shifts(const Revision *earlier, const Revision *later) {
    const Scene *before = earlier->drawing->scene, *after = later->drawing->scene;
    Shift *shifts = g_new(Shift, scene_count(after));
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(Sibling));
    for (size_t i = 0; i < scene_count(after); i++) {
        const Node *node = scene_node(after, i);
        const Sibling sibling = {node->parent, i, scene_find(before, node->id), SCENE_NONE};
        shifts[i] = SHIFT_ARRIVED;
        if (sibling.earlier_index != SCENE_NONE &&
            scene_node(before, sibling.earlier_index)->parent == node->parent)
            g_array_append_val(kept, sibling);
    }
    g_array_sort(kept, compare_siblings);
    for (size_t first = 0, end = 0; first < kept->len; first = end) {
        Sibling *siblings = &g_array_index(kept, Sibling, first);
        do
            end++;
        while (end < kept->len && g_array_index(kept, Sibling, end).parent == siblings->parent);
        find_shifts(siblings, end - first, shifts);
    }
    return shifts;
}
