/* Finds which of many straight strokes meet an area. A RectTree is slow at that, since the boxes of
 * long slanting lines all overlap. */
#pragma once

#include "paint/picture.h"

typedef struct SegmentTree SegmentTree;

typedef struct {
    Point from, to;
    double radius;
    size_t number;
} NumberedSegment;

/* Appends to `segments` the picture's strokes, placed, if they are opaque, solid and short of
 * nodes. `rest` is then around its other covering ink. Otherwise it returns false, and adds none.
 */
bool picture_list_segments(const Picture *picture, Transform place, size_t number, GArray *segments,
                           Rect *rest);

/* Takes the array of NumberedSegment. */
SegmentTree *segment_tree_new(GArray *segments);
void segment_tree_free(SegmentTree *tree);

/* Is given each segment that is found, and returns whether to go on. */
typedef bool (*SegmentVisitor)(void *data, const NumberedSegment *segment);

/* Visits, in no promised order, the segments that come within their radius of the area and whose
 * number is at least `lowest`. Returns false if the visitor stopped it. */
bool segment_tree_search(const SegmentTree *tree, Rect area, size_t lowest, SegmentVisitor visit,
                         void *data);
