#include "paint/culling/segment_tree.h"

#include "paint/picture_parts.h"

enum { MOST_IN_A_LEAF = 8, MOST_NODES = 64 };

static const double FLATNESS = 0.1;

/* Listing. */

static bool is_listable(const Op *op) {
    return op->kind == OP_STROKE && op->dash == DASH_SOLID && color_channel(op->color, 3) == 1 &&
           op->path.count <= MOST_NODES;
}

static void list_stroke(const Op *op, Transform place, size_t number, GArray *segments) {
    g_auto(Path) flat = path_flatten(&op->path, place, FLATNESS);
    for (unsigned i = 1; i < flat.count; i++) {
        const NumberedSegment segment = {flat.nodes[i - 1].at, flat.nodes[i].at,
                                         op->width / 2 * transform_scale(place), number};
        if (flat.nodes[i].verb != PATH_MOVE)
            g_array_append_val(segments, segment);
    }
}

bool picture_list_segments(const Picture *picture, Transform place, size_t number, GArray *segments,
                           Rect *rest) {
    const Op *end = picture->ops + picture->count;
    for (const Op *op = picture->ops; op < end; op++)
        if (op->kind != OP_TEXT && op->kind != OP_FILL && !is_listable(op))
            return false;
    *rest = RECT_NOWHERE;
    for (const Op *op = picture->ops; op < end; op++)
        if (op->kind == OP_STROKE)
            list_stroke(op, place, number, segments);
        else if (op->kind == OP_FILL)
            *rest = rect_union(*rest, transform_rect(place, path_bounds(&op->path)));
    return true;
}

/* Building. */

/* Some segments lie within what a box sweeps as it changes from `from` to `to`. */
typedef struct {
    Rect from, to;
} Sweep;

/* Its first child follows it. */
typedef struct {
    Sweep sweep;
    size_t highest;   /* of its segments' numbers */
    guint first, end; /* of its segments */
    guint after;      /* the first branch that is not below it */
} Branch;

struct SegmentTree {
    GArray *segments, *branches;
};

static NumberedSegment *segment_at(const SegmentTree *tree, guint i) {
    return &g_array_index(tree->segments, NumberedSegment, i);
}

static Sweep sweep_of(const NumberedSegment *segment) {
    const Size pen = {2 * segment->radius, 2 * segment->radius};
    return (Sweep){rect_around(segment->from, pen), rect_around(segment->to, pen)};
}

/* Which half it is in, of the longest side of the two boxes. */
static bool is_in_first_half(const NumberedSegment *segment, Sweep sweep) {
    const bool by_start = MAX(sweep.from.w, sweep.from.h) > MAX(sweep.to.w, sweep.to.h);
    const Rect box = by_start ? sweep.from : sweep.to;
    const Point offset = point_sub(by_start ? segment->from : segment->to, rect_center(box));
    return (box.w > box.h ? offset.x : offset.y) < 0;
}

/* Gives where the second part starts. Neither part is empty. */
static guint partition(const SegmentTree *tree, const Branch *branch) {
    guint middle = branch->first;
    for (guint i = branch->first; i < branch->end; i++) {
        const NumberedSegment held = *segment_at(tree, i);
        if (!is_in_first_half(&held, branch->sweep))
            continue;
        *segment_at(tree, i) = *segment_at(tree, middle);
        *segment_at(tree, middle++) = held;
    }
    return middle > branch->first && middle < branch->end ? middle
                                                          : (branch->first + branch->end) / 2;
}

static bool is_leaf(const Branch *branch) {
    return branch->end - branch->first <= MOST_IN_A_LEAF;
}

static void build(SegmentTree *tree, guint first, guint end) {
    Branch branch = {{RECT_NOWHERE, RECT_NOWHERE}, .first = first, .end = end};
    for (guint i = first; i < end; i++) {
        const Sweep own = sweep_of(segment_at(tree, i));
        branch.sweep =
            (Sweep){rect_union(branch.sweep.from, own.from), rect_union(branch.sweep.to, own.to)};
        branch.highest = MAX(branch.highest, segment_at(tree, i)->number);
    }
    const guint place = tree->branches->len;
    g_array_append_val(tree->branches, branch);
    if (!is_leaf(&branch)) {
        const guint middle = partition(tree, &branch);
        build(tree, first, middle);
        build(tree, middle, end);
    }
    g_array_index(tree->branches, Branch, place).after = tree->branches->len;
}

SegmentTree *segment_tree_new(GArray *segments) {
    SegmentTree tree = {segments, g_array_new(FALSE, FALSE, sizeof(Branch))};
    build(&tree, 0, segments->len);
    return g_memdup2(&tree, sizeof tree);
}

void segment_tree_free(SegmentTree *tree) {
    g_array_unref(tree->segments);
    g_array_unref(tree->branches);
    g_free(tree);
}

/* Searching. */

/* The part of a sweep, from 0 to 1, that is still in question. */
typedef struct {
    double from, to;
} Interval;

/* To where a gap, which changes evenly from `start` to `end`, is closed. */
static inline bool narrow(Interval *interval, double start, double end) {
    if (start > 0 && end > 0)
        return false;
    if (start > 0)
        interval->from = MAX(interval->from, start / (start - end));
    else if (end > 0)
        interval->to = MIN(interval->to, start / (start - end));
    return interval->from <= interval->to;
}

static inline bool sweeps(Sweep sweep, Rect area) {
    const Rect a = sweep.from, b = sweep.to;
    Interval left = {0, 1};
    return narrow(&left, a.x - area.x - area.w, b.x - area.x - area.w) &&
           narrow(&left, a.y - area.y - area.h, b.y - area.y - area.h) &&
           narrow(&left, area.x - a.x - a.w, area.x - b.x - b.w) &&
           narrow(&left, area.y - a.y - a.h, area.y - b.y - b.h);
}

bool segment_tree_search(const SegmentTree *tree, Rect area, size_t lowest, SegmentVisitor visit,
                         void *data) {
    for (guint next = 0; next < tree->branches->len && !rect_is_nowhere(area);) {
        const Branch *branch = &g_array_index(tree->branches, Branch, next);
        const bool may_match = branch->highest >= lowest && sweeps(branch->sweep, area);
        next = may_match ? next + 1 : branch->after;
        for (guint i = branch->first; may_match && is_leaf(branch) && i < branch->end; i++) {
            const NumberedSegment *segment = segment_at(tree, i);
            if (segment->number >= lowest && sweeps(sweep_of(segment), area) &&
                !visit(data, segment))
                return false;
        }
    }
    return true;
}
