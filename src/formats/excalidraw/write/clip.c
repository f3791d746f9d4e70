#include "formats/excalidraw/write/clip.h"

/* What is this near to the edge is inside it. */
static const double SLACK = 0.05;

static bool is_inside(const Path *clip, Point point) {
    return path_contains(clip, point) || path_distance(clip, point) <= SLACK;
}

bool clip_spares(const Path *clip, const Path *path) {
    for (unsigned i = 0; i < path->count; i++)
        if (!is_inside(clip, path->nodes[i].at))
            return false;
    return true;
}

static void add_stretches(Path *kept, const Path *clip, Point from, Point to) {
    const double length = point_distance(from, to);
    /* Each search starts just past the last crossing, so that it finds the next. */
    for (double start = 0; start < 1;) {
        const double past = length > SLACK ? MIN(start + SLACK / length, 1) : 1;
        const double end =
            past + (1 - past) * path_first_crossing(clip, point_mix(from, to, past), to);
        if (is_inside(clip, point_mix(from, to, (start + end) / 2))) {
            const Point first = point_mix(from, to, start);
            if (kept->count == 0 || point_distance(kept->nodes[kept->count - 1].at, first) > SLACK)
                path_move_to(kept, first);
            path_line_to(kept, point_mix(from, to, end));
        }
        start = end > start ? end : 1;
    }
}

Path clip_lines(const Path *clip, const Path *lines) {
    Path kept = {0};
    for (unsigned i = 1; i < lines->count; i++)
        if (lines->nodes[i].verb != PATH_MOVE)
            add_stretches(&kept, clip, lines->nodes[i - 1].at, lines->nodes[i].at);
    return kept;
}

/* How far the point is to the right of the line from `a` to `b`. */
static double offset_from(Point a, Point b, Point point) {
    return point_cross(point_direction(a, b), point_sub(point, a));
}

static bool is_all_to_the_right(const Path *clip, Point a, Point b) {
    for (unsigned i = 0; i < clip->count; i++)
        if (offset_from(a, b, clip->nodes[i].at) < -SLACK)
            return false;
    return true;
}

/* A step of Sutherland and Hodgman's method, if the whole clip is to the right of the line. */
static void cut_along(Path *ring, const Path *clip, Point a, Point b) {
    if (point_distance(a, b) == 0 || !is_all_to_the_right(clip, a, b))
        return;
    Path kept = {0};
    for (unsigned i = 0; i < ring->count; i++) {
        const Point from = ring->nodes[i].at, to = ring->nodes[(i + 1) % ring->count].at;
        const double before = offset_from(a, b, from), after = offset_from(a, b, to);
        if (before >= 0)
            path_line_to(&kept, from);
        if (before * after < 0)
            path_line_to(&kept, point_mix(from, to, before / (before - after)));
    }
    path_finish(ring);
    *ring = kept;
}

Path clip_area(const Path *clip, const Path *ring) {
    Path kept = path_copy(ring);
    for (unsigned i = 0; i < clip->count; i++) {
        const Point a = clip->nodes[i].at, b = clip->nodes[(i + 1) % clip->count].at;
        cut_along(&kept, clip, a, b);
        cut_along(&kept, clip, b, a);
    }
    return kept;
}
