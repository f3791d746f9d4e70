#include "paint/rect_tree.h"

#include <stdlib.h>

/* A subtree is a range of `rects`, and its root the one in the middle. */
struct RectTree {
    size_t count;
    NumberedRect *rects;
    NumberedRect *summaries; /* at each root: the bounds and the highest number of its subtree */
};

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

static int compare_x(const void *a, const void *b) {
    const NumberedRect *first = a, *second = b;
    return compare_numbers(rect_center(first->rect).x, rect_center(second->rect).x);
}

static int compare_y(const void *a, const void *b) {
    const NumberedRect *first = a, *second = b;
    return compare_numbers(rect_center(first->rect).y, rect_center(second->rect).y);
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
    qsort(tree->rects + first, end - first, sizeof *tree->rects,
          centers.w > centers.h ? compare_x : compare_y);
    const size_t root = (first + end) / 2;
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

static bool matches(const Search *search, const NumberedRect *candidate) {
    return candidate->number >= search->lowest && rect_overlaps(candidate->rect, search->area);
}

/* Returns whether to go on. */
static bool search_range(const RectTree *tree, const Search *search, size_t first, size_t end) {
    const size_t root = (first + end) / 2;
    if (first == end || !matches(search, &tree->summaries[root]))
        return true;
    if (matches(search, &tree->rects[root]) &&
        !search->visit(search->data, tree->rects[root].number))
        return false;
    return search_range(tree, search, root + 1, end) && search_range(tree, search, first, root);
}

void rect_tree_search(const RectTree *tree, Rect area, size_t lowest, RectVisitor visit,
                      void *data) {
    search_range(tree, &(Search){area, lowest, visit, data}, 0, tree->count);
}
