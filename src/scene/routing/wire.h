/* A wire is a connector as the router sees it: a line of level and upright legs, and the ways in
 * which it may leave what its ends are on. */
#pragma once

#include "object/connector.h"
#include "scene/connectors/routes.h"
#include "scene/routing/axes.h"

/* A side, or a port. */
typedef struct {
    Point at; /* the best place, just outside the end's bounds */
    Heading heading;
    Interval play;   /* where along the side a wire may leave, if that saves it a bend */
    Interval spread; /* and where, to make room for others */
    double cost;
    const Port *port; /* borrowed from the terminal; NULL for a side */
} Exit;

enum { MOST_EXITS = 8 };

typedef struct {
    const Terminal *terminal; /* borrowed; NULL for one of the user's corners */
    Bounds bounds;            /* with the caption */
    bool is_solid;            /* the wire keeps out of its bounds */
    bool is_pointed;          /* its sides are best met in the middle, as a diamond's are */
    double room;              /* the length of leg that its head needs */
    size_t exit_count;
    Exit exits[MOST_EXITS];
} End;

typedef struct {
    GArray *points; /* of Point */
    GArray *via;    /* of Point: the user's corners. NULL if there are none */
    Id targets[2];
    End *ends;   /* two, or NULL for a wire that is only in the way of others */
    Point shift; /* how far it has just moved; NANs if it is new, or has changed shape */
    bool avoids;
    bool is_loose;       /* its legs may be nudged: */
    bool is_planned;     /* all of them, since its route is new, */
    bool slides[2];      /* or only the leg at that end */
    unsigned generation; /* goes up when its legs are lifted from the board */
} Wire;

/* Whether two things have moved as one. */
static inline bool shifts_agree(Point a, Point b) {
    return manhattan_distance(a, b) < ROUNDING;
}

static inline Point *wire_points(const Wire *wire) {
    return (Point *)wire->points->data;
}

static inline size_t wire_leg_count(const Wire *wire) {
    return MAX(wire->points->len, 1) - 1;
}

/* The point that is `steps` from that end. */
static inline Point *wire_point_from(const Wire *wire, ConnectorEnd end, size_t steps) {
    return wire_points(wire) + (end == END_FROM ? steps : wire->points->len - 1 - steps);
}

static inline Heading wire_heading_from(const Wire *wire, ConnectorEnd end) {
    return heading_between(*wire_point_from(wire, end, 0), *wire_point_from(wire, end, 1));
}

/* `bounds` holds the terminal's box and caption, and `other` is the other end's. */
End end_on(const Terminal *terminal, Rect bounds, Rect other);

/* One that has no play. */
Exit exit_at(Point at, Heading heading);

/* The exit with that heading that is nearest to the point, or NULL. */
const Exit *end_exit(const End *end, Heading heading, Point near);

/* The exit by which the wire leaves that end, or NULL if it has no such exit. */
const Exit *wire_exit(const Wire *wire, ConnectorEnd end);

/* Where a straight line between two facing exits is best put; NAN if there can be none. */
double straight_level(const End ends[2], const Exit *from, const Exit *to);

/* Appends a point to a GArray of them, keeping only the ends and the corners. */
void route_extend(GArray *points, Point to);
void route_simplify(GArray *points);
bool route_is_orthogonal(const GArray *points);

/* Whether the point is on the leg from `a` to `b`. */
bool leg_holds(Point a, Point b, Point point);

/* Whether its legs are level and upright, and it still ends on what its ends are on. */
bool wire_fits(const Wire *wire);

/* While it is being routed, a wire stops at its exits. These take its ends there, and on to the
 * outlines. The first fails if the wire does not leave by exits. */
bool wire_unplug(Wire *wire);
void wire_plug(Wire *wire);

/* Whether the wires fan out from one port, or into one, at that end. They may then share a trunk.
 */
bool wires_fan(const Wire *wire, const Wire *other, ConnectorEnd end);
