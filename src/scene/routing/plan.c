#include "scene/routing/plan.h"

#include "scene/routing/search.h"
#include "scene/routing/slack.h"

/* How much dearer the shape that a wire has may be than the best, for it to be kept. */
static const double HABIT = 90;

/* For a side that has wires going the other way, a point that has any, each wire that a side has,
 * and each that it has beyond one for every LEAST_SPACING. */
static const double MIXED_COST = 16, SHARED_POINT_COST = 44, LOAD_COST = 1, OVERLOAD_COST = 120;
static const double LEAST_SPACING = 9;

/* Each is tried until one finds a way. A pass has some work in hand for each, and earns more with
 * each wire. Once that is spent it skips the attempt, so a tangle of thousands gets plain elbows.
 */
typedef struct {
    Effort effort;
    size_t in_hand, per_wire;
} Attempt;

static const Attempt attempts[] = {
    {{{NULL, 8, 160, WIRES_COUNTED}, 1.05, 40000}, 400000, 6000},
    {{{NULL, 8, 100, WIRES_COUNTED}, 2, 60000}, 1000000, 9000},
    {{{NULL, 8, 60, WIRES_IGNORED}, 2, 60000}, 3000000, 30000},
    {{{NULL, 3, 60, WIRES_IGNORED}, 2, 200000}, 4000000, 30000},
    {.in_hand = 0},
};

static const Attempt attempts_apart[] = {
    {{{NULL, 6, 80, WIRES_SHUNNED}, 2, 200000}, 8000000, 10000},
    {{{NULL, 3, 60, WIRES_SHUNNED}, 5, 600000}, 8000000, 10000},
    {.in_hand = 0},
};

static Rules usual_rules(const Wire *wire) {
    return (Rules){wire, attempts[0].effort.rules.margin, 0, WIRES_COUNTED};
}

static bool can_afford(const Board *board, const Attempt *attempt) {
    return board->work < attempt->in_hand + attempt->per_wire * board->searched;
}

static double search_hard(Board *board, const Wire *wire, const Attempt *attempt, const End ends[2],
                          GArray *points) {
    double cost = INFINITY;
    for (; attempt->in_hand > 0 && isinf(cost); attempt++) {
        Effort effort = attempt->effort;
        effort.rules.wire = wire;
        if (can_afford(board, attempt))
            cost = search_route(board, &effort, ends, points);
    }
    return cost;
}

/* The wire's end, with what it costs to join the wires that are on each side. */
static End priced_end(const Board *board, const Wire *wire, ConnectorEnd which) {
    End end = wire->ends[which];
    for (Exit *way = end.exits; way < end.exits + end.exit_count; way++) {
        if (wire->via) /* whose corner may be level with any part of the side */
            way->play = way->spread;
        if (!wire->avoids || interval_length(way->spread) == 0)
            continue;
        const double against = board_load(board, wire->targets[which], way->heading, !which);
        const double load = against + board_load(board, wire->targets[which], way->heading, which);
        way->cost +=
            LOAD_COST * MIN(load, 8) + (against > 0) * MIXED_COST +
            (load > 0 && end.is_pointed) * SHARED_POINT_COST +
            OVERLOAD_COST * clamp(load - interval_length(way->spread) / LEAST_SPACING, 0, 8);
    }
    return end;
}

/* One of the user's corners. `onward` is another point of the wire, whose way from the corner is
 * taken; it may be NULL. */
static End end_at_corner(Point at, const Point *onward) {
    End end = {.bounds = bounds_between(at, at)};
    const bool is_taken = onward && points_are_aligned(at, *onward);
    for (Heading heading = EAST; heading <= NORTH; heading++) {
        if (is_taken && heading == heading_between(at, *onward))
            continue;
        /* The user asked for a bend here, so it is going straight on that costs. */
        const bool goes_on = is_taken && heading == heading_between(*onward, at);
        end.exits[end.exit_count] = exit_at(at, heading);
        end.exits[end.exit_count++].cost = goes_on * BEND_COST / 2;
    }
    return end;
}

/* For when there is no way, or no work left to find it. */
static void join_plainly(const End ends[2], GArray *section) {
    Terminal terminals[2];
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++)
        terminals[end] = ends[end].terminal ? *ends[end].terminal
                                            : terminal_free_at(bounds_center(ends[end].bounds));
    route_elbow(terminals, section);
}

/* Corners that an end has come to cover are left out. */
static GArray *open_corners(const Wire *wire) {
    GArray *corners = g_array_new(FALSE, FALSE, sizeof(Point));
    for (guint i = 0; wire->via && i < wire->via->len; i++) {
        const Point at = g_array_index(wire->via, Point, i);
        bool is_open = corners->len == 0 ||
                       manhattan_distance(at, g_array_index(corners, Point, corners->len - 1)) > 1;
        for (const End *end = wire->ends; end < wire->ends + 2; end++)
            is_open &= !bounds_contain(bounds_grown(end->bounds, ROUTE_GAP + ROUNDING), at);
        if (is_open)
            g_array_append_val(corners, at);
    }
    return corners;
}

bool wire_meets_corners(const Wire *wire) {
    g_autoptr(GArray) corners = open_corners(wire);
    const Point *at = wire_points(wire);
    size_t leg = 0;
    for (guint i = 0; i < corners->len; i++)
        while (leg < wire_leg_count(wire) &&
               !leg_holds(at[leg], at[leg + 1], g_array_index(corners, Point, i)))
            leg++;
    return leg < wire_leg_count(wire);
}

/* Sets `points` to a route through the user's corners. Returns its cost, which is INFINITY if some
 * of it is a plain elbow. */
static double find_route(Board *board, const Wire *wire, const Attempt *attempt, GArray *points) {
    g_autoptr(GArray) corners = open_corners(wire);
    g_autoptr(GArray) section = g_array_new(FALSE, FALSE, sizeof(Point));
    const Point *at = (const Point *)corners->data;
    const size_t count = corners->len;
    double total = 0;
    g_array_set_size(points, 0);
    for (size_t i = 0; i <= count; i++) {
        if (i > 0 && i < count && points_are_aligned(at[i - 1], at[i])) {
            route_extend(points, at[i]);
            continue;
        }
        const End ends[] = {
            i == 0 ? priced_end(board, wire, END_FROM)
                   : end_at_corner(at[i - 1], &g_array_index(points, Point, points->len - 2)),
            i == count ? priced_end(board, wire, END_TO)
                       : end_at_corner(at[i], i + 1 < count ? &at[i + 1] : NULL)};
        const double cost = search_hard(board, wire, attempt, ends, section);
        if (isinf(cost))
            join_plainly(ends, section);
        for (guint j = 0; j < section->len; j++)
            route_extend(points, g_array_index(section, Point, j));
        total += cost;
    }
    return total;
}

/* Takes the wire's end legs to the middles of the sides that they leave by. */
static bool refit(Wire *wire) {
    if (wire_leg_count(wire) < 2 || !route_is_orthogonal(wire->points))
        return false;
    const Exit *ways[] = {wire_exit(wire, END_FROM), wire_exit(wire, END_TO)};
    if (!ways[END_FROM] || !ways[END_TO])
        return false;
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        const Axis across = axis_across(heading_axis(ways[end]->heading));
        Point *corner = wire_point_from(wire, end, 1);
        *wire_point_from(wire, end, 0) = ways[end]->at;
        *corner = with_coordinate(*corner, across, coordinate(ways[end]->at, across));
    }
    route_simplify(wire->points);
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++)
        if (distance_ahead(ways[end]->at, ways[end]->heading, *wire_point_from(wire, end, 1)) < 1)
            return false;
    return route_is_orthogonal(wire->points);
}

static double cost_as_it_is(Board *board, const Wire *wire) {
    const Rules rules = usual_rules(wire);
    const End ends[] = {priced_end(board, wire, END_FROM), priced_end(board, wire, END_TO)};
    return route_cost(board, &rules, ends, wire->points);
}

static void copy_points(GArray *to, const GArray *from) {
    g_array_set_size(to, 0);
    g_array_append_vals(to, from->data, from->len);
}

/* Round the cheapest corner of its box. The one that it is at comes first. */
static bool plan_loop(Board *board, Wire *wire) {
    const Terminal *terminal = wire->ends->terminal;
    g_autoptr(GArray) best = g_array_copy(wire->points);
    route_loop(terminal, true, best);
    double least = INFINITY;
    for (int corner = 0; corner <= 4; corner++) {
        copy_points(wire->points, best);
        if (corner > 0) {
            const Point toward = rect_at(terminal->box, (Point){corner <= 2, corner % 2 == 0});
            g_array_append_val(g_array_set_size(wire->points, 0), toward);
            route_loop(terminal, true, wire->points);
        }
        const double cost = wire_unplug(wire) ? cost_as_it_is(board, wire) : INFINITY;
        if (cost < least - BEND_COST / 4) {
            least = cost;
            copy_points(best, wire->points);
        }
    }
    copy_points(wire->points, best);
    return isfinite(least);
}

static bool goes_round_corner(const Wire *wire) {
    return wire->targets[END_FROM] && wire->targets[END_FROM] == wire->targets[END_TO] &&
           wire->ends->terminal->port_count == 0 && !wire->via;
}

static bool holds(const End *outer, const End *inner) {
    return outer->is_solid && bounds_contain(outer->bounds, bounds_center(inner->bounds));
}

bool plan_route(Board *board, Wire *wire, bool minds_habit) {
    const End *ends = wire->ends;
    board->searched++;
    if (goes_round_corner(wire))
        return plan_loop(board, wire);
    if (!wire->via && wire->targets[END_FROM] != wire->targets[END_TO] &&
        (holds(&ends[0], &ends[1]) || holds(&ends[1], &ends[0]))) {
        join_plainly(ends, wire->points);
        return false;
    }
    g_autoptr(GArray) fresh = g_array_new(FALSE, FALSE, sizeof(Point));
    const double cost = find_route(board, wire, attempts, fresh);
    const double habit =
        minds_habit && !wire->via && refit(wire) ? cost_as_it_is(board, wire) : INFINITY;
    const double allowance = wire->points->len <= fresh->len ? HABIT : 0;
    const bool is_kept = isfinite(habit) && habit <= cost + allowance;
    if (!is_kept)
        copy_points(wire->points, fresh);
    if (!is_kept && isinf(cost))
        return false;
    if (wire->avoids)
        wire_center(board, wire);
    return true;
}

void plan_route_apart(Board *board, Wire *wire) {
    g_autoptr(GArray) fresh = g_array_new(FALSE, FALSE, sizeof(Point));
    for (const Attempt *attempt = attempts_apart; attempt->in_hand > 0 && !goes_round_corner(wire);
         attempt++) {
        if (!can_afford(board, attempt) || isinf(find_route(board, wire, attempt, fresh)))
            return;
        copy_points(wire->points, fresh);
        if (!board_has_overlap(board, wire))
            return;
    }
}

static bool is_in_way(const Wire *wire, const Obstacle *obstacle, Bounds leg) {
    if (obstacle->kind != OBSTACLE_AREA)
        return !wire_ignores(wire, obstacle);
    if (!bounds_contain(obstacle->bounds, bounds_center(wire->ends[END_FROM].bounds)) &&
        !bounds_contain(obstacle->bounds, bounds_center(wire->ends[END_TO].bounds)))
        return true;
    const Axis across = interval_length(leg.on[AXIS_X]) < ROUNDING ? AXIS_X : AXIS_Y;
    return fabs(interval_distance(obstacle->bounds.on[across], leg.on[across].low)) < TOO_NEAR;
}

bool wire_is_blocked(Board *board, const Wire *wire) {
    for (size_t i = 0; i < wire_leg_count(wire); i++) {
        const Bounds leg = bounds_between(wire_points(wire)[i], wire_points(wire)[i + 1]);
        const Found found = board_find_obstacles(board, bounds_grown(leg, TOO_NEAR));
        for (size_t j = 0; j < found.count; j++) {
            const Obstacle *obstacle = board_obstacle(board, found.items[j]);
            if (!shifts_agree(obstacle->shift, wire->shift) &&
                (!wire->ends || is_in_way(wire, obstacle, leg)))
                return true;
        }
    }
    return false;
}
