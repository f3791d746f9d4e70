#include "shapes/elbow_path.h"

#include <glib.h>

static const double CORNER_RADIUS = 12;

/* Reads the next distance; INFINITY if there is none. */
static double next_hop(const char **hops) {
    char *end = NULL;
    const double distance = g_ascii_strtod(*hops, &end);
    const bool is_read = end != *hops && isfinite(distance);
    *hops = is_read ? end : "";
    return is_read ? distance : INFINITY;
}

static Point along(Point from, Point heading, double distance) {
    return point_add(from, point_scale(heading, distance));
}

/* It bulges upward, or to the right. */
static void add_hop(Path *path, Point first, Point last, Point heading, double radius) {
    const double side = heading.x + heading.y > 0 ? radius : -radius;
    const Point up = {heading.y * side, -heading.x * side};
    path_line_to(path, along(first, heading, -radius));
    path_quarter_to(path, point_add(along(first, heading, -radius), up), point_add(first, up));
    if (point_distance(first, last) > 0)
        path_line_to(path, point_add(last, up));
    path_quarter_to(path, point_add(along(last, heading, radius), up),
                    along(last, heading, radius));
}

Path elbow_path(const Point *points, size_t count, ElbowStyle style) {
    Path path = path_polyline(points, 1);
    const double radius = style.hop_radius;
    double hop = next_hop(&style.hops), gone = 0;
    for (size_t i = 1; i < count; i++) {
        const Point from = points[i - 1], heading = point_direction(from, points[i]);
        const double length = point_distance(from, points[i]),
                     round = MIN(CORNER_RADIUS, length / 2);
        while (hop < gone + radius)
            hop = next_hop(&style.hops);
        double start = i == 1 ? 0 : MIN(round, hop - gone - radius);
        if (i > 1 && i + 1 == count)
            start = clamp(length - style.straight[1], 0, start);
        if (i > 1)
            path_quadratic_to(&path, from, along(from, heading, start));
        double reached = i == 1 ? MIN(style.straight[0], length) : start;
        while (hop <= gone + length - radius) {
            const double first = hop;
            double last = hop; /* hops that would touch are one long one */
            while ((hop = next_hop(&style.hops)) <=
                   MIN(last + 2 * radius + 1, gone + length - radius))
                last = MAX(last, hop);
            add_hop(&path, along(from, heading, first - gone), along(from, heading, last - gone),
                    heading, radius);
            reached = last - gone + radius;
        }
        path_line_to(&path, i + 1 == count ? points[i]
                                           : along(from, heading, MAX(length - round, reached)));
        gone += length;
    }
    return path;
}
