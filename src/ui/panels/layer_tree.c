#include "ui/panels/layer_tree.h"

/* In ranks: the row numbers that there would be with nothing folded. */
typedef struct {
    size_t first, length;
} Gap;

size_t layer_tree_depth(const Scene *scene, size_t index) {
    size_t depth = 0;
    while ((index = scene_parent(scene, index)) != SCENE_NONE)
        depth++;
    return depth;
}

static bool is_within(const Scene *scene, size_t index, size_t ancestor) {
    while (index != SCENE_NONE && index > ancestor)
        index = scene_parent(scene, index);
    return index == ancestor;
}

bool layer_tree_has_children(const Scene *scene, size_t index) {
    return index + 1 < scene_count(scene) && scene_parent(scene, index + 1) == index;
}

size_t layer_tree_subtree_end(const Scene *scene, size_t index) {
    size_t low = index + 1, high = layer_tree_has_children(scene, index) ? scene_count(scene) : low;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (is_within(scene, middle, index))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Above an object are its ancestors, and all that follows its subtree. */
static size_t rank_of(const Scene *scene, size_t index) {
    return scene_count(scene) - layer_tree_subtree_end(scene, index) +
           layer_tree_depth(scene, index);
}

static size_t index_of_rank(const Scene *scene, size_t rank) {
    for (size_t depth = 0;; depth++) {
        /* This lies in the subtree, at this depth, that holds the rank. */
        size_t index = scene_count(scene) - 1 - rank + depth;
        for (size_t level = layer_tree_depth(scene, index); level > depth; level--)
            index = scene_parent(scene, index);
        if (rank_of(scene, index) == rank)
            return index;
    }
}

static bool is_folded_away(const Scene *scene, size_t index, GHashTable *folded) {
    while ((index = scene_parent(scene, index)) != SCENE_NONE)
        if (g_hash_table_contains(folded, GUINT_TO_POINTER(scene_node(scene, index)->id)))
            return true;
    return false;
}

static int compare_gaps(const void *first, const void *second) {
    const Gap *a = first, *b = second;
    return (a->first > b->first) - (a->first < b->first);
}

LayerTree layer_tree_of(const Scene *scene, GHashTable *folded) {
    LayerTree tree = {scene, g_array_new(FALSE, FALSE, sizeof(Gap)), scene_count(scene)};
    GHashTableIter each;
    g_hash_table_iter_init(&each, folded);
    for (void *id; g_hash_table_iter_next(&each, &id, NULL);) {
        const size_t index = scene_find(scene, GPOINTER_TO_UINT(id));
        if (index == SCENE_NONE || is_folded_away(scene, index, folded))
            continue;
        const Gap gap = {rank_of(scene, index) + 1,
                         layer_tree_subtree_end(scene, index) - index - 1};
        g_array_append_val(tree.gaps, gap);
        tree.count -= gap.length;
    }
    g_array_sort(tree.gaps, compare_gaps);
    return tree;
}

void layer_tree_finish(LayerTree *tree) {
    g_clear_pointer(&tree->gaps, g_array_unref);
}

size_t layer_tree_index_at(const LayerTree *tree, size_t row) {
    size_t rank = row;
    for (guint i = 0; i < tree->gaps->len; i++) {
        const Gap gap = g_array_index(tree->gaps, Gap, i);
        rank += gap.first <= rank ? gap.length : 0;
    }
    return index_of_rank(tree->scene, rank);
}

size_t layer_tree_row_of(const LayerTree *tree, size_t index) {
    const size_t rank = rank_of(tree->scene, index);
    size_t row = rank;
    for (guint i = 0; i < tree->gaps->len; i++) {
        const Gap gap = g_array_index(tree->gaps, Gap, i);
        row -= gap.first <= rank ? MIN(gap.length, rank - gap.first + 1) : 0;
    }
    return row;
}

Drop layer_tree_drop_at(const LayerTree *tree, double x, double y) {
    const Scene *scene = tree->scene;
    if (y >= (double)tree->count)
        return (Drop){.row = tree->count};
    const size_t row = (size_t)MAX(y, 0);
    size_t index = layer_tree_index_at(tree, row), depth = layer_tree_depth(scene, index);
    const size_t end = layer_tree_subtree_end(scene, index);
    const bool holds = scene_is_container(scene, index);
    const bool shows_children =
        row + 1 < tree->count && scene_parent(scene, layer_tree_index_at(tree, row + 1)) == index;
    const double down = y - (double)row;
    if (down < (holds ? 0.25 : 0.5))
        return (Drop){scene_node(scene, index)->parent, end, row, depth, false};
    if (holds && down < 0.75)
        return (Drop){scene_node(scene, index)->id, end, row, depth, true};
    if (shows_children)
        return (Drop){scene_node(scene, index)->id, end, row + 1, depth + 1, false};
    for (; depth > 0 && x < (double)depth && scene_parent(scene, index) == index - 1; depth--)
        index--;
    return (Drop){scene_node(scene, index)->parent, index, row + 1, depth, false};
}
