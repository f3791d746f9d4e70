#include "scene/routing/nudge.h"

#include "scene/routing/separate.h"

/* Moving legs along one axis lengthens those along the other, so both are done more than once. */
enum { ROUNDS = 2 };

/* Legs whose ends come this near are kept apart too, or they would look like one. */
static const double TOUCHING = 4;

/* How far to each side a leg looks for others, and how many of them it minds. */
static const double FURTHEST_NEIGHBOUR = 160;
enum { MOST_NEIGHBOURS = 48 };

typedef struct {
    Board *board;
    GArray *pieces;
    GHashTable *first_pieces; /* from a Wire to the number of its first piece */
    GArray *pairs;
} Nudging;

static Piece *piece_at(const Nudging *nudging, size_t number) {
    return &g_array_index(nudging->pieces, Piece, number);
}

static bool is_movable(const Piece *piece) {
    return interval_length(piece->slack.hard) > 0;
}

/* As order_ahead, for both ways. */
static int crossing_order(const Leg *a, const Leg *b) {
    const Heading heading = a->axis == AXIS_X ? EAST : SOUTH;
    if (a->wire == b->wire || interval_length(interval_common(a->span, b->span)) < ROUNDING)
        return 0;
    return order_ahead(a, b, heading) + order_ahead(a, b, heading_reversed(heading));
}

/* A fan from one port has one trunk, and one bar across it. */
static bool may_merge(const Leg *a, const Leg *b) {
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++)
        if (legs_to(a, end) <= 1 && legs_to(a, end) == legs_to(b, end) &&
            wires_fan(a->wire, b->wire, end))
            return true;
    return false;
}

static int sign_of(double value) {
    return (value > ROUNDING) - (value < -ROUNDING);
}

/* Narrows the slack to one side of a leg that will not move. */
static void keep_off(Piece *piece, const Leg *other) {
    Slack *slack = &piece->slack;
    const double below = other->level - slack->hard.low, above = slack->hard.high - other->level;
    int side = crossing_order(&piece->leg, other);
    if (side == 0 || (side < 0 ? below : above) < WIRE_GAP)
        side = sign_of(slack->best - other->level);
    if (side == 0 || (side < 0 ? below : above) < LEAST_WIRE_GAP)
        side = below > above ? -1 : 1;
    if ((side < 0 ? below : above) < LEAST_WIRE_GAP)
        return;
    if (side < 0) {
        slack->hard.high = MIN(slack->hard.high, other->level - LEAST_WIRE_GAP);
        slack->soft.high = MIN(slack->soft.high, other->level - WIRE_GAP);
    } else {
        slack->hard.low = MAX(slack->hard.low, other->level + LEAST_WIRE_GAP);
        slack->soft.low = MAX(slack->soft.low, other->level + WIRE_GAP);
    }
    slack->soft = interval_common(slack->soft, slack->hard);
}

static bool fits_below(const Piece *low, const Piece *high, double gap) {
    return high->slack.hard.high - low->slack.hard.low >= gap;
}

static void add_pair(Nudging *nudging, unsigned first, unsigned second) {
    const Piece *a = piece_at(nudging, first), *b = piece_at(nudging, second);
    int order = a->leg.wire == b->leg.wire            ? sign_of(a->leg.level - b->leg.level)
                : legs_share_a_side(&a->leg, &b->leg) ? 0
                                                      : crossing_order(&a->leg, &b->leg);
    if (order == 0 || !(order < 0 ? fits_below(a, b, WIRE_GAP) : fits_below(b, a, WIRE_GAP)))
        order = sign_of(interval_clamp(a->slack.hard, a->slack.best) -
                        interval_clamp(b->slack.hard, b->slack.best));
    if (order == 0)
        order = sign_of(a->leg.level - b->leg.level);
    if (order == 0)
        order = first < second ? -1 : 1;
    const Pair pair = order < 0 ? (Pair){first, second} : (Pair){second, first};
    g_array_append_val(nudging->pairs, pair);
}

/* A wire's legs take turns along the two axes. */
static unsigned piece_number(const Nudging *nudging, const Leg *leg) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(nudging->first_pieces, leg->wire)) +
           leg->number / 2;
}

static void meet_neighbours(Nudging *nudging, unsigned number) {
    Piece *piece = piece_at(nudging, number);
    const Leg *own = &piece->leg;
    const Interval reach =
        interval_common(interval_grown(piece->slack.hard, WIRE_GAP),
                        interval_grown((Interval){own->level, own->level}, FURTHEST_NEIGHBOUR));
    const GPtrArray *legs = board_find_legs(
        nudging->board, bounds_along(own->axis, interval_grown(own->span, TOUCHING), reach));
    for (guint i = 0, met = 0; i < legs->len && met < MOST_NEIGHBOURS; i++) {
        const Leg *leg = legs->pdata[i];
        if (leg->axis != own->axis || (leg->wire == own->wire && leg->number == own->number) ||
            may_merge(own, leg))
            continue;
        met++;
        if (leg->wire->is_loose && is_movable(piece_at(nudging, piece_number(nudging, leg))))
            add_pair(nudging, number, piece_number(nudging, leg));
        else
            keep_off(piece, leg);
    }
}

static void list_pieces(Nudging *nudging, Wire *wire, Axis axis) {
    g_hash_table_insert(nudging->first_pieces, wire, GUINT_TO_POINTER(nudging->pieces->len));
    for (size_t i = wire_leg(wire, 0).axis != axis; i < wire_leg_count(wire); i += 2) {
        Piece piece = {.leg = wire_leg(wire, i)};
        piece.slack = leg_slack(nudging->board, &piece.leg);
        g_array_append_val(nudging->pieces, piece);
    }
}

static void nudge_along(Board *board, const GPtrArray *wires, Axis axis) {
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    g_autoptr(GHashTable) first_pieces = g_hash_table_new(NULL, NULL);
    Nudging nudging = {board, pieces, first_pieces, pairs};
    for (guint i = 0; i < wires->len; i++)
        list_pieces(&nudging, wires->pdata[i], axis);
    spread_along_sides(pieces);
    g_autofree Slack **slacks = g_new(Slack *, pieces->len);
    for (guint i = 0; i < pieces->len; i++) {
        slacks[i] = &piece_at(&nudging, i)->slack;
        if (is_movable(piece_at(&nudging, i)))
            meet_neighbours(&nudging, i);
    }
    separate(slacks, pieces->len, pairs);
    for (guint i = 0; i < pieces->len; i++)
        leg_move(&piece_at(&nudging, i)->leg, slacks[i]->best);
}

void nudge_wires(Board *board, const GPtrArray *wires) {
    for (int pass = 0; pass < 2 * ROUNDS; pass++) {
        for (guint i = 0; i < wires->len && pass % 2 == 0; i++)
            wire_straighten(board, wires->pdata[i]);
        board_lay_afresh(board, wires);
        nudge_along(board, wires, (Axis)(pass % 2));
        for (guint i = 0; i < wires->len; i++)
            route_simplify(((Wire *)wires->pdata[i])->points);
    }
    board_lay_afresh(board, wires);
}
