#include "scene/connectors/routes.h"

/* A connector with less room than this between two outlines goes beside them. */
static const double LEAST_LENGTH = 4;

static const double SMALLEST_LOOP = 20, LARGEST_LOOP = 30; /* radii */
enum { LOOP_POINTS = 9, LOOP_WIDEST_DEGREES = 160, LOOP_STEP_DEGREES = 2 };

static bool encloses(const Terminal *terminal, Point point) {
    return path_is_closed(&terminal->outline) && path_contains(&terminal->outline, point);
}

Terminal terminal_on(Path outline, Rect box, Point aim) {
    enum { STEPS = 4 };
    Terminal terminal = {outline, box, .anchor = aim};
    for (int step = 1; step <= STEPS && !encloses(&terminal, terminal.anchor); step++)
        terminal.anchor = point_mix(aim, rect_center(box), (double)step / STEPS);
    if (path_length(&outline) > 0 && !encloses(&terminal, terminal.anchor))
        terminal.anchor = path_point_at(&outline, 0.5);
    return terminal;
}

Terminal terminal_free_at(Point point) {
    return (Terminal){.box = {point.x, point.y, 0, 0}, .anchor = point};
}

static bool is_free(const Terminal *terminal) {
    return terminal->outline.form == PATH_FREE && terminal->outline.count == 0;
}

/* Where a line from `neighbour` meets the outline. */
static Point contact(const Terminal *terminal, Point neighbour) {
    const Path *outline = &terminal->outline;
    if (encloses(terminal, neighbour))
        return path_point_at(outline, path_nearest_fraction(outline, neighbour));
    return point_mix(neighbour, terminal->anchor,
                     path_first_crossing(outline, neighbour, terminal->anchor));
}

const Port *nearest_port(const Port *ports, size_t count, Point point) {
    const Port *nearest = ports;
    for (size_t i = 1; i < count; i++)
        if (point_distance(ports[i].at, point) < point_distance(nearest->at, point))
            nearest = &ports[i];
    return nearest;
}

Point terminal_landing(const Terminal *terminal, Point neighbour) {
    if (terminal->port_count > 0) {
        const Port *port = nearest_port(terminal->ports, terminal->port_count, neighbour);
        return point_add(port->at, point_scale(port->heading, ROUTE_GAP));
    }
    if (is_free(terminal))
        return terminal->anchor;
    const Point touch = contact(terminal, neighbour);
    const double gap = MIN(ROUTE_GAP, point_distance(touch, neighbour) / 2);
    return point_add(touch, point_scale(point_direction(touch, neighbour), gap));
}

static bool surrounds(const Terminal *outer, const Terminal *inner) {
    return rect_encloses(outer->box, inner->box) && encloses(outer, inner->anchor);
}

/* Two ends with nothing between them to aim at but each other. */
static void join(const Terminal ends[2], Point at[2]) {
    if (ends[0].port_count > 0 || ends[1].port_count > 0) {
        const int first = ends[0].port_count == 0; /* which has ports, and so has less choice */
        at[first] = terminal_landing(&ends[first], ends[!first].anchor);
        at[!first] = terminal_landing(&ends[!first], at[first]);
        return;
    }
    for (int outer = 0; outer < 2; outer++) {
        const Terminal *inner = &ends[1 - outer];
        if (!surrounds(&ends[outer], inner))
            continue;
        at[outer] = terminal_landing(&ends[outer], inner->anchor);
        at[1 - outer] = terminal_landing(inner, at[outer]);
        return;
    }
    const Point from = ends[0].anchor, to = ends[1].anchor, heading = point_direction(from, to);
    at[0] = terminal_landing(&ends[0], to);
    at[1] = terminal_landing(&ends[1], from);
    const bool has_room = point_dot(point_sub(at[1], at[0]), heading) >= LEAST_LENGTH &&
                          !encloses(&ends[0], to) && !encloses(&ends[1], from);
    if (has_room || is_free(&ends[0]) || is_free(&ends[1]))
        return;
    /* They overlap, and a line between their facing sides would point backward. */
    for (int end = 0; end < 2; end++) {
        const double beyond = ends[end].box.w + ends[end].box.h;
        const Point aside = point_scale((Point){heading.y, -heading.x}, beyond);
        at[end] = terminal_landing(&ends[end], point_add(ends[end].anchor, aside));
    }
}

void route_direct(const Terminal ends[2], GArray *points) {
    Point *at = &g_array_index(points, Point, 0);
    if (points->len == 2) {
        join(ends, at);
        return;
    }
    at[0] = terminal_landing(&ends[0], at[1]);
    at[points->len - 1] = terminal_landing(&ends[1], at[points->len - 2]);
}

/* Each coordinate is 1 or -1. Where there is nothing to choose, it is the top right. */
static Point loop_corner(Rect box, const GArray *points) {
    Rect around = RECT_NOWHERE;
    for (guint i = 0; i < points->len; i++)
        around = rect_including(around, g_array_index(points, Point, i));
    const Point offset = point_sub(rect_center(around), rect_center(box));
    return (Point){offset.x < -1 ? -1 : 1, offset.y > 1 ? 1 : -1};
}

static Point on_circle(Point center, double radius, double degrees) {
    return point_add(center,
                     point_scale((Point){cos(radians(degrees)), sin(radians(degrees))}, radius));
}

/* How far the circle can be followed from `start`, one way round, before it nears the outline. */
static double last_clear_angle(const Terminal *terminal, Point center, double radius, double start,
                               int way) {
    int turned = 0;
    while (turned < LOOP_WIDEST_DEGREES &&
           path_distance(&terminal->outline, on_circle(center, radius, start + way * turned)) >
               ROUTE_GAP)
        turned += LOOP_STEP_DEGREES;
    return start + way * turned;
}

static void add_round_loop(const Terminal *terminal, Point corner, Point outward, double radius,
                           GArray *points) {
    const Point touch = contact(terminal, point_add(corner, outward));
    const Point center = point_add(touch, point_scale(outward, radius / 4));
    const double middle = atan2(outward.y, outward.x) * 180 / G_PI;
    const double first = last_clear_angle(terminal, center, radius, middle, -1);
    const double last = last_clear_angle(terminal, center, radius, middle, 1);
    for (int i = 0; i < LOOP_POINTS; i++) {
        const Point at = on_circle(center, radius, first + (last - first) * i / (LOOP_POINTS - 1));
        g_array_append_val(points, at);
    }
}

/* Where a line from `outside`, which is level with or plumb over `inside`, stops. */
static Point square_landing(const Terminal *terminal, Point outside, Point inside) {
    const Terminal aimed = {terminal->outline, terminal->box, .anchor = inside};
    return terminal_landing(&aimed, outside);
}

static void add_square_loop(const Terminal *terminal, Point corner, Point outward, double radius,
                            GArray *points) {
    const Point far = point_add(corner, point_scale(outward, radius));
    const Point middle = rect_center(terminal->box);
    const Point near = {corner.x - outward.x * MIN(radius, terminal->box.w / 2),
                        corner.y - outward.y * MIN(radius, terminal->box.h / 2)};
    const Point out = {near.x, far.y}, back = {far.x, near.y};
    const Point at[] = {square_landing(terminal, out, (Point){near.x, middle.y}), out, far, back,
                        square_landing(terminal, back, (Point){middle.x, near.y})};
    g_array_append_vals(points, at, G_N_ELEMENTS(at));
}

void route_loop(const Terminal *terminal, bool is_elbow, GArray *points) {
    const Rect box = terminal->box;
    const Point outward = loop_corner(box, points);
    const Point corner = rect_at(box, (Point){outward.x > 0, outward.y > 0});
    const double radius = clamp(MIN(box.w, box.h) / 3, SMALLEST_LOOP, LARGEST_LOOP);
    g_array_set_size(points, 0);
    if (is_elbow)
        add_square_loop(terminal, corner, outward, LARGEST_LOOP, points);
    else
        add_round_loop(terminal, corner, outward, radius, points);
}
