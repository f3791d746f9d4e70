#include "scene/routing/wire.h"

/* What a head and a rounded corner take from a leg. */
static const double HEAD_ROOM = 27;

/* More than the rounding of a saved point. */
static const double FIT = 0.1;

/* The parts of a side that are an exit's play and its spread. */
static const double BOX_PLAY = 0.7, POINTED_PLAY = 0.36, BOX_SPREAD = 0.9, POINTED_SPREAD = 0.7;

/* An aim that is this far from the middle of the box, as a fraction of it, asks for that side. */
static const double NEAR_SIDE = 0.4;

/* Ends that aim this nearly in line were drawn so on purpose. */
static const double SAME_AIM = 4;

/* In units of length. The last only breaks ties. */
static const double OTHER_SIDE_COST = 50, UPRIGHT_COST = 0.25;

static Interval part_of(Interval side, double fraction) {
    return interval_grown(side, -interval_length(side) * (1 - fraction) / 2);
}

/* Level with `point`, and just outside the bounds. */
static Point outside(const End *end, Point point, Heading heading) {
    const Axis axis = heading_axis(heading);
    const Interval around = interval_grown(end->bounds.on[axis], ROUTE_GAP);
    if (!end->is_solid)
        return point;
    return with_coordinate(point, axis, heading_sign(heading) > 0 ? around.high : around.low);
}

Exit exit_at(Point at, Heading heading) {
    const double level = coordinate(at, axis_across(heading_axis(heading)));
    return (Exit){at, heading, {level, level}, {level, level}, .cost = 0};
}

static void add_sides(End *end) {
    const Rect box = end->terminal->box;
    const Point aim = rect_fraction(box, end->terminal->anchor), middle = {0.5, 0.5};
    const bool has_side = MAX(fabs(aim.x - 0.5), fabs(aim.y - 0.5)) >= NEAR_SIDE;
    for (Heading heading = EAST; heading <= NORTH; heading++) {
        const Axis across = axis_across(heading_axis(heading));
        const Interval side = bounds_of(box).on[across];
        const bool is_other = has_side && distance_ahead(middle, heading, aim) < NEAR_SIDE;
        end->exits[end->exit_count++] =
            (Exit){outside(end, rect_center(box), heading), heading,
                   part_of(side, end->is_pointed ? POINTED_PLAY : BOX_PLAY),
                   part_of(side, end->is_pointed ? POINTED_SPREAD : BOX_SPREAD),
                   .cost = is_other * OTHER_SIDE_COST + (across == AXIS_X) * UPRIGHT_COST};
    }
}

static Point port_landing(const Port *port) {
    return point_add(port->at, point_scale(port->heading, ROUTE_GAP));
}

/* Of more than there is room for, the nearest are kept. */
static void add_ports(End *end, Point other) {
    for (size_t i = 0; i < end->terminal->port_count; i++) {
        const Port *port = &end->terminal->ports[i];
        const Heading heading = heading_between((Point){0}, port->heading);
        Exit way = exit_at(outside(end, port_landing(port), heading), heading);
        way.port = port;
        if (end->exit_count < MOST_EXITS) {
            end->exits[end->exit_count++] = way;
            continue;
        }
        Exit *furthest = end->exits;
        for (Exit *each = end->exits; each < end->exits + MOST_EXITS; each++)
            if (point_distance(each->at, other) > point_distance(furthest->at, other))
                furthest = each;
        if (point_distance(way.at, other) < point_distance(furthest->at, other))
            *furthest = way;
    }
}

/* A point is best reached along the axis on which the other end is further away. */
static void add_headings(End *end, Point other) {
    const Point at = end->terminal->anchor;
    for (Heading heading = EAST; heading <= NORTH; heading++) {
        Exit *way = &end->exits[end->exit_count++];
        *way = exit_at(at, heading);
        way->cost = heading == heading_between(at, other) ? 0 : OTHER_SIDE_COST;
    }
}

End end_on(const Terminal *terminal, Rect bounds, Rect other) {
    const Path *outline = &terminal->outline;
    const bool is_closed = path_is_closed(outline);
    End end = {terminal,
               is_closed ? bounds_of(bounds) : bounds_between(terminal->anchor, terminal->anchor),
               .is_solid = is_closed,
               .is_pointed = outline->form != PATH_BOX && outline->form != PATH_CRISP_BOX,
               .room = HEAD_ROOM};
    if (terminal->port_count > 0)
        add_ports(&end, rect_center(other));
    else if (is_closed)
        add_sides(&end);
    else
        add_headings(&end, rect_center(other));
    return end;
}

const Exit *end_exit(const End *end, Heading heading, Point near) {
    const Exit *best = NULL;
    for (const Exit *way = end->exits; way < end->exits + end->exit_count; way++)
        if (way->heading == heading &&
            (!best || manhattan_distance(way->at, near) < manhattan_distance(best->at, near)))
            best = way;
    return best;
}

const Exit *wire_exit(const Wire *wire, ConnectorEnd end) {
    return end_exit(&wire->ends[end], wire_heading_from(wire, end), *wire_point_from(wire, end, 0));
}

/* Where the user put the end along that axis; NAN if it aims at the middle. */
static double aimed_level(const End *end, Axis axis) {
    if (!end->terminal)
        return NAN;
    const double level = coordinate(end->terminal->anchor, axis);
    return fabs(level - coordinate(rect_center(end->terminal->box), axis)) > FIT ? level : NAN;
}

double straight_level(const End ends[2], const Exit *from, const Exit *to) {
    const Interval common = interval_common(from->play, to->play);
    if (from->heading != heading_reversed(to->heading) || interval_length(common) < -ROUNDING)
        return NAN;
    const Axis across = axis_across(heading_axis(from->heading));
    const double aimed = aimed_level(&ends[END_FROM], across);
    if (fabs(aimed - aimed_level(&ends[END_TO], across)) <= SAME_AIM)
        return interval_clamp(common, aimed);
    /* A miss shows most on a point, and then on a short side. */
    const double wider = ends[END_FROM].is_pointed != ends[END_TO].is_pointed
                             ? ends[END_TO].is_pointed - ends[END_FROM].is_pointed
                             : interval_length(from->play) - interval_length(to->play);
    const double share = fabs(wider) < ROUNDING ? 0.5 : wider > 0;
    return interval_clamp(common, coordinate(point_mix(from->at, to->at, share), across));
}

static bool are_in_line(Point a, Point b, Point c) {
    return (fabs(a.x - b.x) < ROUNDING && fabs(b.x - c.x) < ROUNDING) ||
           (fabs(a.y - b.y) < ROUNDING && fabs(b.y - c.y) < ROUNDING);
}

/* Returns how many there now are. */
static guint extend(Point *at, guint count, Point to) {
    while (count > 1 && are_in_line(at[count - 2], at[count - 1], to))
        count--;
    at[count] = to;
    return count + 1;
}

void route_extend(GArray *points, Point to) {
    g_array_append_val(points, to);
    g_array_set_size(points, extend((Point *)points->data, points->len - 1, to));
}

void route_simplify(GArray *points) {
    guint count = 0;
    for (guint i = 0; i < points->len; i++)
        count = extend((Point *)points->data, count, g_array_index(points, Point, i));
    g_array_set_size(points, count);
}

bool route_is_orthogonal(const GArray *points) {
    for (guint i = 1; i < points->len; i++)
        if (!points_are_aligned(g_array_index(points, Point, i - 1),
                                g_array_index(points, Point, i)))
            return false;
    return points->len >= 2;
}

bool leg_holds(Point a, Point b, Point point) {
    return bounds_contain(bounds_grown(bounds_between(a, b), 2 * ROUNDING), point);
}

static bool ends_at(const End *end, Point at) {
    const Terminal *terminal = end->terminal;
    const double under_caption = end->bounds.on[AXIS_Y].high + ROUTE_GAP;
    for (size_t i = 0; i < terminal->port_count; i++)
        if (point_distance(port_landing(&terminal->ports[i]), at) < FIT)
            return true;
    if (terminal->port_count > 0)
        return false;
    if (!end->is_solid)
        return point_distance(terminal->anchor, at) < ROUTE_GAP + FIT;
    return path_distance(&terminal->outline, at) < ROUTE_GAP + FIT ||
           (fabs(at.y - under_caption) < FIT &&
            interval_distance(end->bounds.on[AXIS_X], at.x) < 0);
}

bool wire_fits(const Wire *wire) {
    return route_is_orthogonal(wire->points) &&
           ends_at(&wire->ends[END_FROM], *wire_point_from(wire, END_FROM, 0)) &&
           ends_at(&wire->ends[END_TO], *wire_point_from(wire, END_TO, 0));
}

bool wire_unplug(Wire *wire) {
    if (!route_is_orthogonal(wire->points))
        return false;
    Point at[2];
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        const Exit *way = wire_exit(wire, end);
        if (!way || distance_ahead(way->at, way->heading, *wire_point_from(wire, end, 1)) <= 0)
            return false;
        const Axis axis = heading_axis(way->heading);
        at[end] = with_coordinate(*wire_point_from(wire, end, 0), axis, coordinate(way->at, axis));
    }
    *wire_point_from(wire, END_FROM, 0) = at[END_FROM];
    *wire_point_from(wire, END_TO, 0) = at[END_TO];
    return true;
}

static Point landing(const End *end, const Exit *way, Point at, Point next) {
    const Terminal *terminal = end->terminal;
    const Rect box = terminal->box;
    if (way->port)
        return port_landing(way->port);
    if (!end->is_solid)
        return terminal_landing(terminal, next);
    if (way->heading == SOUTH && end->bounds.on[AXIS_Y].high > box.y + box.h + 1)
        return at; /* under the caption */
    const Point from = point_ahead(at, way->heading, 2 * ROUTE_GAP);
    const Point through =
        point_ahead(at, way->heading, 2 * distance_ahead(at, way->heading, rect_center(box)));
    const double part = path_first_crossing(&terminal->outline, from, through);
    return part < 1 ? point_ahead(point_mix(from, through, part), way->heading, ROUTE_GAP) : at;
}

void wire_plug(Wire *wire) {
    Point at[2];
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        const Exit *way = wire_exit(wire, end);
        at[end] = *wire_point_from(wire, end, 0);
        if (way)
            at[end] = landing(&wire->ends[end], way, at[end], *wire_point_from(wire, end, 1));
    }
    *wire_point_from(wire, END_FROM, 0) = at[END_FROM];
    *wire_point_from(wire, END_TO, 0) = at[END_TO];
}

bool wires_fan(const Wire *wire, const Wire *other, ConnectorEnd end) {
    if (!wire->ends || wire->targets[end] != other->targets[end] ||
        wire->targets[!end] == other->targets[!end])
        return false;
    const Point at = *wire_point_from(other, end, 0);
    const Exit *way = end_exit(&wire->ends[end], wire_heading_from(other, end), at);
    return way && way->port &&
           interval_distance(way->play, coordinate(at, axis_across(heading_axis(way->heading)))) <
               ROUNDING;
}
