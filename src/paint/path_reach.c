#include "paint/path_reach.h"

#include "paint/segment.h"

enum { MOST_HALVINGS = 12 };

/* Returns true to stop. */
typedef bool SegmentVisitor(void *data, const Segment *segment, int halvings);

static inline bool any_segment(const Path *path, bool is_filled, SegmentVisitor *visit,
                               void *data) {
    PathScratch scratch;
    const Path free = path_expand(path, &scratch);
    for (unsigned i = 0, start = 0; i < free.count; i++) {
        if (free.nodes[i].verb == PATH_CONTROL)
            continue;
        const Segment segment = segment_to(&free, i);
        if (visit(data, &segment, 0))
            return true;
        if (i + 1 < free.count && free.nodes[i + 1].verb != PATH_MOVE)
            continue;
        const Segment closing = segment_straight(segment.to, free.nodes[start].at);
        if (is_filled && visit(data, &closing, 0))
            return true;
        start = i + 1;
    }
    return false;
}

static bool either_half(void *data, const Segment *segment, int halvings, SegmentVisitor *visit) {
    Segment halves[2];
    segment_split(segment, 0.5, halves);
    return visit(data, &halves[0], halvings + 1) || visit(data, &halves[1], halvings + 1);
}

typedef struct {
    Rect area;
    int winding; /* around its origin, of the segments that miss it */
} Approach;

static bool meets(void *data, const Segment *segment, int halvings) {
    Approach *approach = data;
    const Rect area = approach->area, hull = segment_hull(segment);
    if (rect_overlaps(hull, area)) {
        double enters = 0, leaves = 0;
        if (!segment->is_straight)
            return halvings == MOST_HALVINGS || MAX(hull.w, hull.h) <= MIN(area.w, area.h) / 4 ||
                   rect_contains(area, segment->to) || either_half(data, segment, halvings, meets);
        if (segment_cut(segment->from, segment->to, area, &enters, &leaves))
            return true;
    }
    /* A curve winds around a point outside its hull just as its chord does. */
    approach->winding += edge_winding(segment->from, segment->to, rect_origin(area));
    return false;
}

bool path_reaches(const Path *path, bool is_filled, Rect area) {
    Approach approach = {area, 0};
    return any_segment(path, is_filled, meets, &approach) || (is_filled && approach.winding != 0);
}

typedef struct {
    Transform transform;
    double height;
    void (*visit)(void *data, Rect piece);
    void *data;
} Cutter;

static bool cut_up(void *data, const Segment *segment, int halvings) {
    const Cutter *cutter = data;
    const Rect hull = transform_rect(cutter->transform, segment_hull(segment));
    if (MIN(hull.w, hull.h) > cutter->height && halvings < MOST_HALVINGS)
        return either_half(data, segment, halvings, cut_up);
    cutter->visit(cutter->data, hull);
    return false;
}

void path_visit_pieces(const Path *path, bool is_filled, Transform transform, double height,
                       void (*visit)(void *data, Rect piece), void *data) {
    any_segment(path, is_filled, cut_up, &(Cutter){transform, height, visit, data});
}

Point path_sample(const Path *path, double fraction) {
    PathScratch scratch;
    const Path free = path_expand(path, &scratch);
    if (free.count < 2)
        return free.count > 0 ? free.nodes[0].at : (Point){0};
    const double along = fraction * (free.count - 1);
    unsigned end = MIN((unsigned)along + 1, free.count - 1);
    while (end + 1 < free.count && free.nodes[end].verb == PATH_CONTROL)
        end++;
    const Segment segment = segment_to(&free, end);
    Segment parts[2];
    segment_split(&segment, along - floor(along), parts);
    return parts[0].to;
}
