/* The lines and curves that a path is made of, one at a time. */
#pragma once

#include "paint/path.h"

/* A cubic curve. A straight one has its controls at its ends. */
typedef struct {
    Point from, first, second, to;
    bool is_straight;
} Segment;

static inline Segment segment_straight(Point from, Point to) {
    return (Segment){from, from, to, to, true};
}

/* The segment that ends at node i, which is no control. A move is a segment of no length. */
static inline Segment segment_to(const Path *free, unsigned i) {
    const PathNode *node = &free->nodes[i];
    if (node->verb == PATH_CURVE && i >= 3)
        return (Segment){node[-3].at, node[-2].at, node[-1].at, node->at, false};
    return segment_straight(i == 0 || node->verb == PATH_MOVE ? node->at : node[-1].at, node->at);
}

static inline Rect segment_hull(const Segment *segment) {
    return rect_union(rect_between(segment->from, segment->to),
                      rect_between(segment->first, segment->second));
}

static inline void segment_split(const Segment *whole, double t, Segment parts[2]) {
    const Point a = point_mix(whole->from, whole->first, t);
    const Point b = point_mix(whole->first, whole->second, t);
    const Point c = point_mix(whole->second, whole->to, t);
    const Point ab = point_mix(a, b, t), bc = point_mix(b, c, t), at = point_mix(ab, bc, t);
    parts[0] = (Segment){whole->from, a, ab, at, whole->is_straight};
    parts[1] = (Segment){at, bc, c, whole->to, whole->is_straight};
}
