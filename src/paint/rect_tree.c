#include "paint/rect_tree.h"

#include <stdint.h>

/* A subtree is a range of `rects`, and its root the one in the middle. */
struct RectTree {
    size_t count;
    NumberedRect *rects;
    NumberedRect *summaries; /* at each root: the bounds and the highest number of its subtree */
};

static double middle_of(const NumberedRect *each, bool is_across) {
    return is_across ? rect_center(each->rect).x : rect_center(each->rect).y;
}

/* Hoare's selection: puts at `root` the one that sorting would, and the others on their sides of
 * it. Its pivots are scattered, since a drawing's own order is often a pattern. */
static void split_at(NumberedRect *rects, ptrdiff_t count, ptrdiff_t root, bool is_across) {
    uint64_t scatter = 0;
    for (ptrdiff_t low = 0, high = count - 1; low < high;) {
        scatter = scatter * 6364136223846793005U + 1442695040888963407U;
        const double pivot =
            middle_of(&rects[low + (ptrdiff_t)(scatter >> 33) % (high - low + 1)], is_across);
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (middle_of(&rects[left], is_across) < pivot)
                left++;
            while (middle_of(&rects[right], is_across) > pivot)
                right--;
            if (left > right)
                break;
            const NumberedRect held = rects[left];
            rects[left++] = rects[right];
            rects[right--] = held;
        }
        low = right < root ? left : low;
        high = root < left ? right : high;
    }
}

static void build(RectTree *tree, size_t first, size_t end) {
    if (first == end)
        return;
    NumberedRect summary = {RECT_NOWHERE, 0};
    Rect centers = RECT_NOWHERE;
    for (size_t i = first; i < end; i++) {
        summary.rect = rect_union(summary.rect, tree->rects[i].rect);
        summary.number = MAX(summary.number, tree->rects[i].number);
        centers = rect_including(centers, rect_center(tree->rects[i].rect));
    }
    const size_t root = (first + end) / 2;
    split_at(tree->rects + first, (ptrdiff_t)(end - first), (ptrdiff_t)(root - first),
             centers.w > centers.h);
    tree->summaries[root] = summary;
    build(tree, first, root);
    build(tree, root + 1, end);
}

RectTree *rect_tree_new(GArray *rects) {
    RectTree *tree = g_new(RectTree, 1);
    tree->count = rects->len;
    tree->rects = (NumberedRect *)g_array_free(rects, FALSE);
    tree->summaries = g_new(NumberedRect, tree->count);
    build(tree, 0, tree->count);
    return tree;
}

void rect_tree_free(RectTree *tree) {
    g_free(tree->rects);
    g_free(tree->summaries);
    g_free(tree);
}

typedef struct {
    Rect area;
    size_t lowest;
    RectVisitor visit;
    void *data;
} Search;

/* Without branches, which a crowded drawing makes unpredictable. */
static inline bool matches(const Search *search, const NumberedRect *candidate) {
    const Rect a = candidate->rect, b = search->area;
    return (candidate->number >= search->lowest) & (a.w >= 0) & (a.x <= b.x + b.w) &
           (b.x <= a.x + a.w) & (a.y <= b.y + b.h) & (b.y <= a.y + a.h);
}

static size_t highest_in(const RectTree *tree, size_t first, size_t end) {
    return first < end ? tree->summaries[(first + end) / 2].number : 0;
}

/* Returns whether to go on. High numbers tend to come first, so that the searches of a pile that
 * stop early all look at the same few. */
static bool search_range(const RectTree *tree, const Search *search, size_t first, size_t end) {
    const size_t root = (first + end) / 2;
    if (first == end || !matches(search, &tree->summaries[root]))
        return true;
    const size_t firsts[] = {first, root + 1}, ends[] = {root, end};
    const bool higher = highest_in(tree, root + 1, end) > highest_in(tree, first, root);
    return search_range(tree, search, firsts[higher], ends[higher]) &&
           (!matches(search, &tree->rects[root]) ||
            search->visit(search->data, tree->rects[root].number)) &&
           search_range(tree, search, firsts[!higher], ends[!higher]);
}

void rect_tree_search(const RectTree *tree, Rect area, size_t lowest, RectVisitor visit,
                      void *data) {
    if (!rect_is_nowhere(area))
        search_range(tree, &(Search){area, lowest, visit, data}, 0, tree->count);
}
