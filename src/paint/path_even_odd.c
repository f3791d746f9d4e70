#include "paint/path_data.h"

enum { SAMPLES = 7 };

typedef struct {
    Path curves; /* borrows its nodes */
    Path lines;
} Contour;

static Point corner(const Path *lines, unsigned i) {
    return lines->nodes[i % lines->count].at;
}

static bool is_clockwise(const Path *lines) {
    double area = 0;
    for (unsigned i = 0; i < lines->count; i++)
        area += point_cross(corner(lines, i), corner(lines, i + 1));
    return area > 0;
}

/* Contours may touch, so several points have a vote. */
static bool encloses(const Path *outer, const Path *inner) {
    int inside = 0;
    for (unsigned sample = 0; sample < SAMPLES; sample++) {
        const unsigned edge = sample * inner->count / SAMPLES;
        const Point point = point_mix(corner(inner, edge), corner(inner, edge + 1), 0.5);
        int winding = 0;
        for (unsigned i = 0; i < outer->count; i++)
            winding += edge_winding(corner(outer, i), corner(outer, i + 1), point);
        inside += winding != 0;
    }
    return 2 * inside > SAMPLES;
}

static void append_reversed(Path *path, const Path *contour) {
    const PathNode *nodes = contour->nodes;
    unsigned i = contour->count - 1;
    path_move_to(path, nodes[i].at);
    while (i > 0) {
        const bool is_curve = nodes[i].verb == PATH_CURVE;
        if (is_curve)
            path_curve_to(path, nodes[i - 1].at, nodes[i - 2].at, nodes[i - 3].at);
        else
            path_line_to(path, nodes[i - 1].at);
        i -= is_curve ? 3 : 1;
    }
    path_close(path);
}

Path path_from_even_odd(const Path *path) {
    const Rect bounds = path_bounds(path);
    const double tolerance = MAX(bounds.w + bounds.h, 1) / 2000;
    g_autofree Contour *contours = g_new(Contour, path->count);
    size_t count = 0;
    for (unsigned start = 0, end = 1; end <= path->count; end++) {
        if (end < path->count && path->nodes[end].verb != PATH_MOVE)
            continue;
        const Path curves = {.count = end - start, .nodes = path->nodes + start};
        if (curves.count > 2)
            contours[count++] =
                (Contour){curves, path_flatten(&curves, TRANSFORM_IDENTITY, tolerance)};
        start = end;
    }
    Path result = {0};
    for (size_t i = 0; i < count; i++) {
        bool is_hole = false;
        for (size_t other = 0; other < count; other++)
            is_hole ^= other != i && encloses(&contours[other].lines, &contours[i].lines);
        if (is_clockwise(&contours[i].lines) == is_hole)
            append_reversed(&result, &contours[i].curves);
        else
            path_append(&result, &contours[i].curves, TRANSFORM_IDENTITY);
    }
    for (size_t i = 0; i < count; i++)
        path_finish(&contours[i].lines);
    return result;
}
