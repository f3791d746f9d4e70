/* Elbow routes. With only two boxes to avoid, every sensible route has one free leg, so all of
 * them are tried and the cheapest is kept. */
#include "scene/connectors/routes.h"

/* How far from a box a route runs, and how long its end legs are, if there is room. */
static const double CLEARANCE = 28;

/* In units of length. */
static const double BEND_COST = 24, CRAMPED_COST = 60, CROSSING_COST = 1e5;

/* From the middle of a box, as a fraction of it. */
static const double NEAR_SIDE = 0.4;

/* Less than this is rounding, which must not change the route. */
static const double NEGLIGIBLE = 0.01;

enum { SIDES = 4, MAX_POINTS = 6 };

static const Point headings[SIDES] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

/* A way out of a terminal. */
typedef struct {
    Point at, heading;
    Point stub; /* where the route is first free to turn */
} Exit;

typedef struct {
    size_t count;
    Point at[MAX_POINTS];
} Route;

/* What a route keeps out of. A free end, or one on a line, is only a point. */
static Rect obstacle_of(const Terminal *terminal) {
    return path_is_closed(&terminal->outline) ? terminal->box
                                              : rect_around(terminal->anchor, (Size){0, 0});
}

static Exit exit_of(const Terminal *terminal, Point heading) {
    const Rect box = obstacle_of(terminal);
    const Point edge = rect_at(rect_grown(box, CLEARANCE), (Point){heading.x > 0, heading.y > 0});
    const Point stub =
        heading.x != 0 ? (Point){edge.x, terminal->anchor.y} : (Point){terminal->anchor.x, edge.y};
    return (Exit){terminal_landing(terminal, stub), heading, stub};
}

/* The sides that the end was dropped near, or else all of them. */
static size_t list_sides(const Terminal *terminal, Exit exits[SIDES]) {
    const Point offset =
        point_sub(rect_fraction(terminal->box, terminal->anchor), (Point){0.5, 0.5});
    const bool has_side = MAX(fabs(offset.x), fabs(offset.y)) >= NEAR_SIDE;
    size_t count = 0;
    for (size_t i = 0; i < SIDES; i++)
        if (!has_side || point_dot(offset, headings[i]) >= NEAR_SIDE)
            exits[count++] = exit_of(terminal, headings[i]);
    return count;
}

/* A port that is turned is left along the nearest axis. */
static size_t list_ports(const Terminal *terminal, Exit *exits) {
    for (size_t i = 0; i < terminal->port_count; i++) {
        const Port *port = &terminal->ports[i];
        const bool is_level = fabs(port->heading.x) >= fabs(port->heading.y);
        Terminal at_port = *terminal;
        at_port.ports = port;
        at_port.port_count = 1;
        at_port.anchor = terminal_landing(&at_port, port->at);
        exits[i] =
            exit_of(&at_port, headings[is_level ? port->heading.x < 0 : 2 + (port->heading.y < 0)]);
    }
    return terminal->port_count;
}

/* A point is reached along the axis on which the other end is further away. */
static size_t list_exits(const Terminal *terminal, const Terminal *other, Exit exits[PORT_LIMIT]) {
    if (terminal->port_count > 0)
        return list_ports(terminal, exits);
    if (path_is_closed(&terminal->outline))
        return list_sides(terminal, exits);
    const Point away = point_sub(other->anchor, terminal->anchor);
    const bool is_level = fabs(away.x) + NEGLIGIBLE >= fabs(away.y);
    exits[0] = exit_of(terminal, headings[is_level ? away.x < 0 : 2 + (away.y < 0)]);
    return 1;
}

static bool are_in_line(Point a, Point b, Point c) {
    return (fabs(a.x - b.x) < NEGLIGIBLE && fabs(b.x - c.x) < NEGLIGIBLE) ||
           (fabs(a.y - b.y) < NEGLIGIBLE && fabs(b.y - c.y) < NEGLIGIBLE);
}

/* Keeps only the ends and the corners. */
static void extend(Route *route, Point to) {
    while (route->count > 1 &&
           are_in_line(route->at[route->count - 2], route->at[route->count - 1], to))
        route->count--;
    route->at[route->count++] = to;
}

/* The free leg passes through `via`. */
static Route route_via(const Exit *from, const Exit *to, Point via, bool is_upright) {
    Route route = {1, {from->at}};
    extend(&route, from->stub);
    extend(&route, is_upright ? (Point){via.x, from->stub.y} : (Point){from->stub.x, via.y});
    extend(&route, is_upright ? (Point){via.x, to->stub.y} : (Point){to->stub.x, via.y});
    extend(&route, to->stub);
    extend(&route, to->at);
    return route;
}

static double end_leg_cost(const Exit *way_out, Point next) {
    const double length = point_dot(point_sub(next, way_out->at), way_out->heading);
    return length < NEGLIGIBLE ? 4 * CROSSING_COST : length < CLEARANCE / 2 ? CRAMPED_COST : 0;
}

static double passing_cost(Point a, Point b, Rect box) {
    const Rect leg = rect_between(a, b);
    if (box.w + box.h == 0 || !rect_overlaps(leg, rect_grown(box, CLEARANCE / 3)))
        return 0;
    return rect_overlaps(leg, box) ? CROSSING_COST : CRAMPED_COST;
}

static double cost_of(const Route *route, const Exit *from, const Exit *to, const Rect boxes[2]) {
    const size_t last = route->count - 1;
    double cost = end_leg_cost(from, route->at[1]) + end_leg_cost(to, route->at[last - 1]);
    for (size_t i = 1; i <= last; i++) {
        const Point a = route->at[i - 1], b = route->at[i];
        cost += point_distance(a, b) + BEND_COST + (i > 1 ? passing_cost(a, b, boxes[0]) : 0) +
                (i < last ? passing_cost(a, b, boxes[1]) : 0);
    }
    return cost;
}

/* Midway between the boxes' facing sides. */
static Point midway(Rect a, Rect b) {
    return (Point){(MAX(a.x, b.x) + MIN(a.x + a.w, b.x + b.w)) / 2,
                   (MAX(a.y, b.y) + MIN(a.y + a.h, b.y + b.h)) / 2};
}

typedef struct {
    Route route;
    double cost;
} Choice;

static void try_exits(Choice *best, const Exit *from, const Exit *to, const Rect boxes[2]) {
    const Rect around = rect_grown(rect_union(boxes[0], boxes[1]), CLEARANCE);
    /* Of routes that cost the same, the first is kept. */
    const Point vias[] = {midway(boxes[0], boxes[1]), from->stub, to->stub, rect_origin(around),
                          rect_at(around, (Point){1, 1})};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(vias); i++) {
        const Route route = route_via(from, to, vias[i / 2], i % 2 == 0);
        const double cost = cost_of(&route, from, to, boxes);
        if (cost < best->cost - NEGLIGIBLE)
            *best = (Choice){route, cost};
    }
}

void route_elbow(const Terminal ends[2], GArray *points) {
    const Rect boxes[] = {obstacle_of(&ends[0]), obstacle_of(&ends[1])};
    Exit exits[PORT_LIMIT], entries[PORT_LIMIT];
    const size_t exit_count = list_exits(&ends[0], &ends[1], exits);
    const size_t entry_count = list_exits(&ends[1], &ends[0], entries);
    Choice best = {.cost = INFINITY};
    for (size_t i = 0; i < exit_count; i++)
        for (size_t j = 0; j < entry_count; j++)
            try_exits(&best, &exits[i], &entries[j], boxes);
    g_array_set_size(points, 0);
    g_array_append_vals(points, best.route.at, (guint)best.route.count);
}
