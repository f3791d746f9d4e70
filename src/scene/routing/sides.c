/* Wires that share a side: their order along it, and their places. */
#include "scene/routing/nudge.h"

/* Wires are spread over the whole of a side, but no further apart than this. */
static const double WIDEST_SPACING = 40;

/* Corners that are nearer than this are at one place. */
static const double SAME_CORNER = 0.5;

/* Goes along a wire, in either direction. */
typedef struct {
    const Point *corner; /* the next */
    const Point *last;
    ptrdiff_t step;
} Walker;

static Walker walker_on(const Leg *leg, Heading heading) {
    const Point *at = wire_points(leg->wire) + leg->number;
    return distance_ahead(at[0], heading, at[1]) > 0
               ? (Walker){at + 1, wire_point_from(leg->wire, END_TO, 0), 1}
               : (Walker){at, wire_points(leg->wire), -1};
}

/* -1 if it turns left at its next corner, 1 if right, and 0 if it ends there. */
static int next_turn(const Walker *walker, Heading heading) {
    if (walker->corner == walker->last)
        return 0;
    const Heading next = heading_between(*walker->corner, walker->corner[walker->step]);
    return next == heading_turned(heading, 1) ? 1 : -1;
}

/* The wire that first turns off to the left belongs on the left. */
int order_ahead(const Leg *a, const Leg *b, Heading heading) {
    const int left_is_lower = heading == EAST || heading == NORTH ? 1 : -1;
    Walker first = walker_on(a, heading), second = walker_on(b, heading);
    for (;; first.corner += first.step, second.corner += second.step) {
        const int turns[] = {next_turn(&first, heading), next_turn(&second, heading)};
        const double lead = distance_ahead(*first.corner, heading, *second.corner);
        if (fabs(lead) > SAME_CORNER)
            return left_is_lower * (lead > 0 ? turns[0] : -turns[1]);
        if (turns[0] != turns[1] || turns[0] == 0)
            return left_is_lower * (turns[0] - turns[1]);
        heading = heading_turned(heading, turns[0] > 0 ? 1 : 3);
    }
}

/* An end leg on a side. */
typedef struct {
    Piece *piece;
    Id target;
    const Exit *way;
} Place;

static bool is_straight(const Place *place) {
    return wire_leg_count(place->piece->leg.wire) == 1;
}

static bool is_fixed(const Place *place) {
    return interval_length(place->piece->slack.hard) == 0;
}

static int compare_sides(const Place *a, const Place *b) {
    if (a->target != b->target)
        return a->target < b->target ? -1 : 1;
    return (int)a->way->heading - (int)b->way->heading;
}

/* -1 or 1 if it turns toward a lower or a higher level. */
static int way_off(const Place *place) {
    const Heading heading = place->way->heading;
    const Walker walker = walker_on(&place->piece->leg, heading);
    return next_turn(&walker, heading) * (heading == EAST || heading == NORTH ? 1 : -1);
}

static int compare_places(const void *first, const void *second) {
    const Place *a = first, *b = second;
    int order = compare_sides(a, b);
    if (order == 0)
        order = way_off(a) - way_off(b);
    if (order == 0 && !is_straight(a))
        order = order_ahead(&a->piece->leg, &b->piece->leg, a->way->heading);
    const double apart = is_straight(a) ? a->piece->slack.best - b->piece->slack.best
                                        : a->piece->leg.level - b->piece->leg.level;
    return order != 0 ? order : (apart > ROUNDING) - (apart < -ROUNDING);
}

/* Spreads the places between two levels. Where the spacing is limited, they gather at `toward`. */
static void spread_between(Place *places, size_t count, Interval room, double toward) {
    const double spacing = MIN(interval_length(room) / (double)(count + 1), WIDEST_SPACING);
    const double half = spacing * (double)(count + 1) / 2;
    const double start = interval_clamp(interval_grown(room, -half), toward) - half;
    for (size_t i = 0; i < count; i++)
        places[i].piece->slack.best = start + spacing * (double)(i + 1);
}

/* Straight wires between the same two sides have one best level, and share the room around it. */
static void part_twins(Place *places, size_t count) {
    for (size_t first = 0, end = 1; first < count; first = end++) {
        const Slack slack = places[first].piece->slack;
        while (end < count && is_straight(&places[first]) && is_straight(&places[end]) &&
               fabs(places[end].piece->slack.best - slack.best) < ROUNDING)
            end++;
        if (end - first > 1)
            spread_between(places + first, end - first, slack.hard, slack.best);
    }
}

/* Straight wires and the user's stay where they are, and the rest share the room between them. */
static void spread_side(Place *places, size_t count) {
    const Wire *wire = places->piece->leg.wire;
    const bool is_loop = wire->targets[END_FROM] == wire->targets[END_TO];
    if (count == 1) {
        if (is_loop)
            places->piece->slack.best = places->piece->leg.level;
        return;
    }
    part_twins(places, count);
    const Interval spread = places->way->spread;
    const Interval side = interval_grown(spread, interval_length(spread) / 18);
    double low = side.low;
    for (size_t first = 0, i = 0; i <= count; i++) {
        if (i < count && !is_straight(&places[i]) && !is_fixed(&places[i]))
            continue;
        const double high = i < count ? places[i].piece->slack.best : side.high;
        spread_between(places + first, i - first, (Interval){low, MAX(high, low)},
                       interval_middle(side));
        low = high;
        first = i + 1;
    }
}

void spread_along_sides(GArray *pieces) {
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Place));
    for (guint i = 0; i < pieces->len; i++) {
        Piece *piece = &g_array_index(pieces, Piece, i);
        const Wire *wire = piece->leg.wire;
        for (ConnectorEnd end = END_FROM; end <= END_TO; end++) {
            if (piece->leg.number != (end == END_FROM ? 0 : wire_leg_count(wire) - 1))
                continue;
            const Place place = {piece, wire->targets[end], wire_exit(wire, end)};
            if (place.way && interval_length(place.way->spread) > 0)
                g_array_append_val(places, place);
        }
    }
    g_array_sort(places, compare_places);
    Place *all = (Place *)places->data;
    for (size_t first = 0, end = 1; first < places->len; first = end++) {
        while (end < places->len && compare_sides(&all[first], &all[end]) == 0)
            end++;
        spread_side(all + first, end - first);
    }
}
