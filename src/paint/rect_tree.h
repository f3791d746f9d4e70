/* Finds which of many numbered rectangles meet an area, without looking at the others. */
#pragma once

#include "paint/geometry.h"

typedef struct RectTree RectTree;

typedef struct {
    Rect rect;
    size_t number;
} NumberedRect;

/* Takes the array of NumberedRect. */
RectTree *rect_tree_new(GArray *rects);
void rect_tree_free(RectTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RectTree, rect_tree_free)

/* Is given the number of each rectangle that is found, and returns whether to go on. */
typedef bool (*RectVisitor)(void *data, size_t number);

/* Visits, in no promised order, the rectangles that meet the area and whose number is at least
 * `lowest`. */
void rect_tree_search(const RectTree *tree, Rect area, size_t lowest, RectVisitor visit,
                      void *data);
