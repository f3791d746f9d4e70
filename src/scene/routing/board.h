/* The board: the part of a drawing in which wires are routed. It is plain geometry, and lasts for
 * one resolve pass. Wires are routed in these steps:
 *
 * 1. Each in turn is given its cheapest route (plan.c), found by A* (search.c) with the costs of
 *    ray.c. It may lie on others.
 * 2. The legs of all are nudged (nudge.c), within their slack (slack.c): to the middle of their
 *    channels, evenly along shared sides (sides.c), and apart, in the order that crosses least.
 * 3. One that still lies on another is searched for again, and that is now forbidden.
 * 4. Hops are put where they cross (hops.c). */
#pragma once

#include "scene/routing/grid.h"
#include "scene/routing/wire.h"

/* The gap between wires where there is room, and the least at which they can be told apart. */
#define WIRE_GAP 14.0
#define LEAST_WIRE_GAP 2.5

typedef enum {
    OBSTACLE_SOLID,
    OBSTACLE_AREA,  /* a container: wires enter it if they must, and keep off its edges */
    OBSTACLE_TITLE, /* a container's, which is crossed only if there is no other way */
} ObstacleKind;

typedef struct {
    Bounds bounds;
    ObstacleKind kind;
    Point shift; /* as a Wire's */
} Obstacle;

typedef struct {
    Wire *wire;
    unsigned generation; /* the wire's, when it was laid */
    unsigned number;     /* it starts at that point of the wire */
    Axis axis;
    double level; /* on the other axis */
    Interval span;
} Leg;

/* Loose wires move often, so they have a layer to themselves, which is laid afresh. */
typedef struct {
    GArray *legs;
    Grid *grid;
} Layer;

typedef struct Search Search;

/* Adds and lays whatever is in the area and is not yet on the board. */
typedef void Explorer(void *context, Bounds area);

typedef struct {
    Explorer *explore;
    void *explorer;
    Bounds explored;
    GArray *obstacles;
    Grid *obstacle_grid;
    Layer still, loose;
    GHashTable *loads; /* how many wires start, and how many end, on each side */
    GPtrArray *found_legs;
    Search *search;  /* kept for its memory; may be NULL */
    size_t work;     /* done so far, in steps of a few nanoseconds */
    size_t searched; /* how many wires have had a share of the work */
} Board;

Board *board_blank(size_t objects, size_t loose_wires, Explorer *explore, void *explorer);
void board_free(Board *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Board, board_free)

void board_add_obstacle(Board *board, Obstacle obstacle);

static inline const Obstacle *board_obstacle(const Board *board, unsigned number) {
    return &g_array_index(board->obstacles, Obstacle, number);
}

Found board_find_obstacles(Board *board, Bounds area);

/* Whether the wire need not mind the obstacle, since it is one of its ends, or is behind one of
 * them or one of the user's corners. */
bool wire_ignores(const Wire *wire, const Obstacle *obstacle);

/* The wire must outlive the board. Its slanting legs are left out. */
void board_lay(Board *board, Wire *wire);
void board_lift(Board *board, Wire *wire);

/* Call when the legs of the loose wires, which are all in `wires`, have moved. */
void board_lay_afresh(Board *board, const GPtrArray *wires);

Leg wire_leg(Wire *wire, size_t number);

/* How many legs lie between this one and that end. */
static inline size_t legs_to(const Leg *leg, ConnectorEnd end) {
    return end == END_FROM ? leg->number : wire_leg_count(leg->wire) - 1 - leg->number;
}

/* Whether both are end legs on one object. They may run on together to its outline. */
bool legs_share_a_side(const Leg *a, const Leg *b);

/* The Legs in the area, borrowed until the board is next used. */
const GPtrArray *board_find_legs(Board *board, Bounds area);

/* How many wires have that end of theirs on that side of the object. */
unsigned board_load(const Board *board, Id target, Heading side, ConnectorEnd end);

/* How many wires, going either way, are on the side that this one has that end on. */
unsigned board_side_load(const Board *board, const Wire *wire, ConnectorEnd end);

/* Whether a leg of the wire lies on one of another, which has not moved along with it. */
bool board_has_overlap(Board *board, Wire *wire);
