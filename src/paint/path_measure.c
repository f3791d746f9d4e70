/* The questions that can be asked of a path. */
#include "paint/path.h"

/* Far finer than a pointer can aim. */
static const double TOLERANCE = 0.05;

static Path flattened(const Path *path) {
    return path_flatten(path, TRANSFORM_IDENTITY, TOLERANCE);
}

/* Where the segment that ends at node i starts. A move is a segment of no length. */
static Point start_of(const Path *flat, unsigned i) {
    return flat->nodes[i == 0 || flat->nodes[i].verb == PATH_MOVE ? i : i - 1].at;
}

bool path_is_closed(const Path *path) {
    return path->form != PATH_FREE ||
           (path->count > 0 && path->nodes[path->count - 1].verb == PATH_CLOSE);
}

bool path_contains(const Path *path, Point point) {
    g_auto(Path) flat = flattened(path);
    int winding = 0;
    for (unsigned i = 0, start = 0; i < flat.count; i++) {
        const bool is_last = i + 1 == flat.count || flat.nodes[i + 1].verb == PATH_MOVE;
        winding += edge_winding(flat.nodes[i].at, flat.nodes[is_last ? start : i + 1].at, point);
        if (is_last)
            start = i + 1;
    }
    return winding != 0;
}

typedef struct {
    double distance;
    double fraction;
} Approach;

static Approach nearest_approach(const Path *path, Point point) {
    g_auto(Path) flat = flattened(path);
    double distance = INFINITY, reached = 0, length = 0;
    for (unsigned i = 0; i < flat.count; i++) {
        const Point from = start_of(&flat, i), to = flat.nodes[i].at;
        const double along = segment_nearest(from, to, point), step = point_distance(from, to);
        const double away = point_distance(point_mix(from, to, along), point);
        if (away < distance) {
            distance = away;
            reached = length + along * step;
        }
        length += step;
    }
    return (Approach){distance, length > 0 ? reached / length : 0};
}

double path_distance(const Path *path, Point point) {
    return nearest_approach(path, point).distance;
}

double path_nearest_fraction(const Path *path, Point point) {
    return nearest_approach(path, point).fraction;
}

double path_length(const Path *path) {
    g_auto(Path) flat = flattened(path);
    double length = 0;
    for (unsigned i = 0; i < flat.count; i++)
        length += point_distance(start_of(&flat, i), flat.nodes[i].at);
    return length;
}

Point path_point_at(const Path *path, double fraction) {
    g_auto(Path) flat = flattened(path);
    double left = fraction * path_length(&flat);
    for (unsigned i = 0; i < flat.count; i++) {
        const double length = point_distance(start_of(&flat, i), flat.nodes[i].at);
        if (length > 0 && left <= length)
            return point_mix(start_of(&flat, i), flat.nodes[i].at, left / length);
        left -= length;
    }
    return flat.count > 0 ? flat.nodes[flat.count - 1].at : (Point){0};
}

Path path_outside(const Path *path, Rect gap) {
    if (rect_is_nowhere(gap))
        return path_copy(path);
    g_auto(Path) flat = flattened(path);
    Path outside = {0};
    for (unsigned i = 0; i < flat.count; i++) {
        const Point a = start_of(&flat, i), b = flat.nodes[i].at;
        double enters = 0, leaves = 0;
        if (!segment_cut(a, b, gap, &enters, &leaves)) {
            (flat.nodes[i].verb == PATH_MOVE ? path_move_to : path_line_to)(&outside, b);
            continue;
        }
        if (enters > 0)
            path_line_to(&outside, point_mix(a, b, enters));
        if (leaves < 1) {
            path_move_to(&outside, point_mix(a, b, leaves));
            path_line_to(&outside, b);
        }
    }
    return outside;
}

double path_first_crossing(const Path *path, Point from, Point to) {
    g_auto(Path) flat = flattened(path);
    const Point ray = point_sub(to, from);
    double first = 1;
    for (unsigned i = 0; i < flat.count; i++) {
        const Point start = point_sub(start_of(&flat, i), from);
        const Point edge = point_sub(flat.nodes[i].at, start_of(&flat, i));
        const double turn = point_cross(ray, edge);
        if (turn == 0)
            continue;
        const double along_ray = point_cross(start, edge) / turn,
                     along_edge = point_cross(start, ray) / turn;
        if (along_ray >= 0 && fabs(along_edge - 0.5) <= 0.5 + 1e-9)
            first = fmin(first, along_ray);
    }
    return first;
}

bool path_surely_encloses(const Path *path, Rect area) {
    return (path->form == PATH_BOX || path->form == PATH_CRISP_BOX) &&
           rect_encloses(rect_grown(path->box, -0.3 * path->radius), area);
}
