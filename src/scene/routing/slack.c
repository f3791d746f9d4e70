#include "scene/routing/slack.h"

/* From a box: the least, what is good, and what is taken where there is plenty of room. */
static const double LEAST_CLEARANCE = 2, CLEARANCE = 16, FULL_CLEARANCE = 26;

/* How far a leg may go where nothing bounds it. */
static const double OPEN_REACH = 120;

/* A leg that is shorter than this, between two that head the same way, is a jog. */
static const double LONGEST_JOG = 20;

static void add_wall(Slack *slack, double level, double wall, double clearance) {
    if (wall <= level) {
        slack->hard.low = MAX(slack->hard.low, MIN(wall + LEAST_CLEARANCE, level));
        slack->soft.low = MAX(slack->soft.low, wall + clearance);
    } else {
        slack->hard.high = MIN(slack->hard.high, MAX(wall - LEAST_CLEARANCE, level));
        slack->soft.high = MIN(slack->soft.high, wall - clearance);
    }
}

static void add_box(Slack *slack, const Leg *leg, Bounds bounds, bool is_hollow) {
    const Interval across = bounds.on[axis_across(leg->axis)];
    if (interval_length(interval_common(bounds.on[leg->axis], leg->span)) < -LEAST_CLEARANCE ||
        (!is_hollow && interval_distance(across, leg->level) < 0))
        return;
    add_wall(slack, leg->level, across.low, CLEARANCE);
    add_wall(slack, leg->level, across.high, CLEARANCE);
}

static void add_obstacles(Slack *slack, Board *board, const Leg *leg) {
    const Wire *wire = leg->wire;
    for (const End *end = wire->ends; end < wire->ends + 2; end++)
        if (end->is_solid)
            add_box(slack, leg, end->bounds, false);
    const Found found = board_find_obstacles(
        board, bounds_along(leg->axis, interval_grown(leg->span, LEAST_CLEARANCE),
                            interval_grown(slack->hard, CLEARANCE)));
    for (size_t i = 0; i < found.count; i++) {
        const Obstacle *obstacle = board_obstacle(board, found.items[i]);
        if (!wire_ignores(wire, obstacle))
            add_box(slack, leg, obstacle->bounds, obstacle->kind == OBSTACLE_AREA);
    }
}

/* Whether moving the leg would take the wire off one of the user's corners. */
static bool is_pinned(const Leg *leg) {
    const Wire *wire = leg->wire;
    const Point *at = wire_points(wire);
    const size_t first = MAX(leg->number, 1) - 1, last = MIN(leg->number + 2, wire_leg_count(wire));
    for (guint v = 0; wire->via && v < wire->via->len; v++) {
        const Point pin = g_array_index(wire->via, Point, v);
        for (size_t i = first; i < last; i++)
            if (leg_holds(at[i], at[i + 1], pin) &&
                (i == leg->number ||
                 manhattan_distance(pin, at[i < leg->number ? i : i + 1]) > 2 * ROUNDING))
                return true;
    }
    return false;
}

static bool may_move(const Leg *leg) {
    const bool *slides = leg->wire->slides;
    const bool is_first = legs_to(leg, END_FROM) == 0, is_last = legs_to(leg, END_TO) == 0;
    return leg->wire->is_planned || ((is_first || is_last) && (!is_first || slides[END_FROM]) &&
                                     (!is_last || slides[END_TO]));
}

/* The level of the far end of the next leg toward that end. */
static double neighbour_level(const Leg *leg, ConnectorEnd end) {
    return coordinate(*wire_point_from(leg->wire, end, legs_to(leg, end) - 1),
                      axis_across(leg->axis));
}

/* `bounded_above` is how many of the leg's two neighbours lead to a higher level. */
static double best_level(const Slack *slack, int bounded_above) {
    const double middle = interval_middle(slack->hard), extra = FULL_CLEARANCE - CLEARANCE;
    if (interval_length(slack->soft) < 0)
        return interval_clamp(slack->hard, interval_middle(slack->soft));
    if (bounded_above == 1)
        return interval_clamp(slack->soft, middle);
    /* It goes round something, and keeps near it. */
    return interval_clamp(slack->soft, bounded_above ? MAX(slack->soft.high - extra, middle)
                                                     : MIN(slack->soft.low + extra, middle));
}

static double best_end_level(const Leg *leg, const Exit *const ways[2]) {
    const Exit *only = ways[END_TO] ? ways[END_TO] : ways[END_FROM];
    if (!ways[END_FROM] || !ways[END_TO])
        return only ? coordinate(only->at, axis_across(leg->axis)) : leg->level;
    const double level = straight_level(leg->wire->ends, ways[END_FROM], ways[END_TO]);
    return isnan(level) ? leg->level : level;
}

/* With `keeps_shape`, the legs on each side of it keep their headings. */
static Slack slack_of(Board *board, const Leg *leg, bool keeps_shape) {
    const Wire *wire = leg->wire;
    const double level = leg->level;
    const Slack none = {{level, level}, {level, level}, level};
    if (is_pinned(leg) || !may_move(leg))
        return none;
    Slack slack = {{-INFINITY, INFINITY}, {-INFINITY, INFINITY}, level};
    const Exit *ways[2] = {NULL, NULL};
    int bounded_above = 0;
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
        const size_t legs = legs_to(leg, end);
        if (legs == 0) {
            ways[end] = wire_exit(wire, end);
            if (!ways[end] || interval_length(ways[end]->spread) == 0)
                return none;
            const Interval side = ways[end]->spread;
            slack.hard = interval_common(slack.hard,
                                         (Interval){MIN(side.low, level), MAX(side.high, level)});
            continue;
        }
        bounded_above += neighbour_level(leg, end) > level;
        if (keeps_shape || legs == 1)
            add_wall(&slack, level, neighbour_level(leg, end),
                     legs == 1 ? wire->ends[end].room : WIRE_GAP);
    }
    slack.hard = (Interval){isinf(slack.hard.low) ? level - OPEN_REACH : slack.hard.low,
                            isinf(slack.hard.high) ? level + OPEN_REACH : slack.hard.high};
    add_obstacles(&slack, board, leg);
    slack.soft = interval_common(slack.soft, slack.hard);
    slack.best = ways[END_FROM] || ways[END_TO] ? best_end_level(leg, ways)
                                                : best_level(&slack, bounded_above);
    return slack;
}

Slack leg_slack(Board *board, const Leg *leg) {
    return slack_of(board, leg, true);
}

void leg_move(const Leg *leg, double level) {
    Point *at = wire_points(leg->wire) + leg->number;
    at[0] = with_coordinate(at[0], axis_across(leg->axis), level);
    at[1] = with_coordinate(at[1], axis_across(leg->axis), level);
}

void wire_center(Board *board, Wire *wire) {
    for (size_t i = 1; i + 1 < wire_leg_count(wire); i++) {
        const Leg leg = wire_leg(wire, i);
        leg_move(&leg, leg_slack(board, &leg).best);
    }
}

/* Where the leg could go, with some room to spare. */
static Interval roomy_levels(Board *board, const Leg *leg) {
    const Slack slack = slack_of(board, leg, false);
    return (Interval){MIN((slack.hard.low + slack.soft.low) / 2, leg->level),
                      MAX((slack.hard.high + slack.soft.high) / 2, leg->level)};
}

void wire_straighten(Board *board, Wire *wire) {
    for (size_t i = 1; i + 1 < wire_leg_count(wire); i++) {
        const Point *at = wire_points(wire) + i;
        if (manhattan_distance(at[0], at[1]) >= LONGEST_JOG ||
            heading_between(at[-1], at[0]) != heading_between(at[1], at[2]))
            continue;
        const Leg before = wire_leg(wire, i - 1), after = wire_leg(wire, i + 1);
        const Interval common =
            interval_common(roomy_levels(board, &before), roomy_levels(board, &after));
        if (interval_length(common) < 0)
            continue;
        const double level = interval_clamp(common, (before.level + after.level) / 2);
        leg_move(&before, level);
        leg_move(&after, level);
        route_simplify(wire->points);
    }
}
