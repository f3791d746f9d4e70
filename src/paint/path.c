#include "paint/path.h"

#include <string.h>

/* How far along its tangents a cubic's controls lie when it stands for a quarter circle. */
static const double KAPPA = 0.5522847498;

Path path_box(Rect box, double radius) {
    return (Path){.form = PATH_BOX, .box = box, .radius = radius};
}

Path path_crisp_box(Rect box, double radius) {
    return (Path){.form = PATH_CRISP_BOX, .box = box, .radius = radius};
}

Path path_ellipse(Rect box) {
    return (Path){.form = PATH_ELLIPSE, .box = box};
}

/* A free path's capacity is the next power of two, so it needs no field. */
static unsigned capacity_for(unsigned count) {
    return count == 0 ? 0 : MAX(8, 1U << g_bit_storage(count - 1));
}

static void add_node(Path *path, PathVerb verb, Point at) {
    if (path->count == capacity_for(path->count))
        path->nodes = g_renew(PathNode, path->nodes, capacity_for(path->count + 1));
    /* NOLINTNEXTLINE(clang-analyzer-*): it takes capacity_for to be able to give 0 here */
    path->nodes[path->count++] = (PathNode){verb, at};
}

void path_move_to(Path *path, Point to) {
    add_node(path, PATH_MOVE, to);
}

void path_line_to(Path *path, Point to) {
    add_node(path, path->count > 0 ? PATH_LINE : PATH_MOVE, to);
}

void path_curve_to(Path *path, Point first, Point second, Point to) {
    add_node(path, PATH_CONTROL, first);
    add_node(path, PATH_CONTROL, second);
    add_node(path, PATH_CURVE, to);
}

void path_quadratic_to(Path *path, Point control, Point to) {
    const Point from = path->nodes[path->count - 1].at;
    path_curve_to(path, point_mix(from, control, 2.0 / 3), point_mix(to, control, 2.0 / 3), to);
}

void path_quarter_to(Path *path, Point corner, Point to) {
    const Point from = path->nodes[path->count - 1].at;
    path_curve_to(path, point_mix(from, corner, KAPPA), point_mix(to, corner, KAPPA), to);
}

void path_close(Path *path) {
    for (unsigned i = path->count; i-- > 0;)
        if (path->nodes[i].verb == PATH_MOVE) {
            add_node(path, PATH_CLOSE, path->nodes[i].at);
            return;
        }
}

void path_append(Path *path, const Path *other, Transform transform) {
    PathScratch scratch;
    const Path source = path_expand(other, &scratch);
    for (unsigned i = 0; i < source.count; i++)
        add_node(path, source.nodes[i].verb, transform_point(transform, source.nodes[i].at));
}

Path path_polyline(const Point *points, size_t count) {
    Path path = {0};
    for (size_t i = 0; i < count; i++)
        path_line_to(&path, points[i]);
    return path;
}

static Point toward(Point from, Point to, double distance) {
    const double step = MIN(distance, point_distance(from, to) / 2);
    return point_add(from, point_scale(point_direction(from, to), step));
}

static void add_corner(Path *path, Point before, Point corner, Point after, double radius) {
    path_line_to(path, toward(corner, before, radius));
    if (radius > 0)
        path_quadratic_to(path, corner, toward(corner, after, radius));
}

Path path_polygon(const Point *corners, size_t count, double radius) {
    Path path = {0};
    for (size_t i = 0; i < count; i++)
        add_corner(&path, corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count],
                   radius);
    path_close(&path);
    return path;
}

/* The control that leaves `at` for `next`. Its length goes by that side alone, so that a short side
 * beside a long one makes no loop. */
static Point spline_control(Point previous, Point at, Point next) {
    const double before = point_distance(previous, at), after = point_distance(at, next);
    if (before == 0 || after == 0)
        return at;
    const Point behind = point_direction(at, previous), ahead = point_direction(at, next);
    const double openness = point_distance(behind, ahead); /* 0 where it doubles back */
    return point_add(at, point_scale(point_sub(ahead, behind), 0.35 * after / MAX(openness, 1)));
}

Path path_spline(const Point *points, size_t count, bool closed) {
    Path path = path_polyline(points, MIN(count, 1));
    for (size_t i = 0; i + !closed < count; i++) {
        const Point from = points[i], to = points[(i + 1) % count];
        const Point before = closed || i > 0 ? points[(i + count - 1) % count] : from;
        const Point after = closed || i + 2 < count ? points[(i + 2) % count] : to;
        path_curve_to(&path, spline_control(before, from, to), spline_control(after, to, from), to);
    }
    if (closed)
        path_close(&path);
    return path;
}

Path path_taut_spline(const Point *points, size_t count) {
    Path path = path_polyline(points, MIN(count, 1));
    for (size_t i = 0; i + 1 < count; i++) {
        const Point from = points[i], to = points[i + 1];
        const Point before = points[i - (i > 0)], after = points[MIN(i + 2, count - 1)];
        path_curve_to(&path, point_add(from, point_scale(point_sub(to, before), 1.0 / 6)),
                      point_sub(to, point_scale(point_sub(after, from), 1.0 / 6)), to);
    }
    return path;
}

Path path_copy(const Path *path) {
    Path copy = *path;
    copy.nodes = g_new(PathNode, capacity_for(path->count));
    if (path->count > 0)
        memcpy(copy.nodes, path->nodes, path->count * sizeof *path->nodes);
    return copy;
}

Path path_transformed(const Path *path, Transform transform) {
    Path result = {0};
    if (path->form == PATH_FREE || !transform_is_upright(transform))
        path_append(&result, path, transform);
    else
        result = (Path){.form = path->form,
                        .box = transform_rect(transform, path->box),
                        .radius = path->radius * transform_scale(transform)};
    return result;
}

void path_finish(Path *path) {
    g_free(path->nodes);
    *path = (Path){0};
}

Path path_expand(const Path *path, PathScratch *scratch) {
    if (path->form == PATH_FREE)
        return *path;
    const Rect box = path->box;
    const double radius = MIN(path->radius, MIN(box.w, box.h) / 2);
    const Point round =
        path->form == PATH_ELLIPSE ? (Point){box.w / 2, box.h / 2} : (Point){radius, radius};
    static const Point corners[] = {{1, 0}, {1, 1}, {0, 1}, {0, 0}};
    static const Point headings[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}};

    PathNode *node = scratch->nodes;
    *node++ = (PathNode){PATH_MOVE, {box.x + round.x, box.y}};
    for (size_t i = 0; i < 4; i++) {
        const Point corner = rect_at(box, corners[i]);
        const Point in = {corner.x - headings[i].x * round.x, corner.y - headings[i].y * round.y};
        const Point out = {corner.x + headings[i + 1].x * round.x,
                           corner.y + headings[i + 1].y * round.y};
        if (path->form != PATH_ELLIPSE)
            *node++ = (PathNode){PATH_LINE, in};
        if (path->form == PATH_ELLIPSE || radius > 0) {
            *node++ = (PathNode){PATH_CONTROL, point_mix(in, corner, KAPPA)};
            *node++ = (PathNode){PATH_CONTROL, point_mix(out, corner, KAPPA)};
            *node++ = (PathNode){PATH_CURVE, out};
        }
    }
    *node++ = (PathNode){PATH_CLOSE, scratch->nodes[0].at};
    return (Path){.nodes = scratch->nodes, .count = (unsigned)(node - scratch->nodes)};
}

static Point cubic_at(const Point p[4], double t) {
    const Point middle = point_mix(p[1], p[2], t);
    return point_mix(point_mix(point_mix(p[0], p[1], t), middle, t),
                     point_mix(middle, point_mix(p[2], p[3], t), t), t);
}

static void flatten_cubic(Path *flat, const Point p[4], double tolerance) {
    const double bend = MAX(point_distance(p[1], point_mix(p[0], p[2], 0.5)),
                            point_distance(p[2], point_mix(p[1], p[3], 0.5)));
    const int steps = (int)clamp(ceil(sqrt(1.5 * bend / tolerance)), 1, 4096);
    for (int step = 1; step <= steps; step++)
        add_node(flat, PATH_LINE, cubic_at(p, (double)step / steps));
}

Path path_flatten(const Path *path, Transform transform, double tolerance) {
    PathScratch scratch;
    const Path source = path_expand(path, &scratch);
    Path flat = {0};
    Point recent[4] = {0};
    for (unsigned i = 0; i < source.count; i++) {
        memmove(recent, recent + 1, 3 * sizeof *recent);
        recent[3] = transform_point(transform, source.nodes[i].at);
        if (source.nodes[i].verb == PATH_CURVE)
            flatten_cubic(&flat, recent, tolerance);
        else if (source.nodes[i].verb != PATH_CONTROL)
            add_node(&flat, source.nodes[i].verb, recent[3]);
    }
    return flat;
}

bool path_equal(const Path *a, const Path *b) {
    if (a->form != b->form || a->count != b->count || a->radius != b->radius ||
        !rect_equal(a->box, b->box))
        return false;
    for (unsigned i = 0; i < a->count; i++)
        if (a->nodes[i].verb != b->nodes[i].verb || a->nodes[i].at.x != b->nodes[i].at.x ||
            a->nodes[i].at.y != b->nodes[i].at.y)
            return false;
    return true;
}

Rect path_bounds(const Path *path) {
    if (path->form != PATH_FREE)
        return path->box;
    Rect bounds = RECT_NOWHERE;
    for (unsigned i = 0; i < path->count; i++)
        bounds = rect_including(bounds, path->nodes[i].at);
    return bounds;
}
