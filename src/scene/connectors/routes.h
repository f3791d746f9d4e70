/* Where a connector's points go, given what its ends are on. Plain geometry, private to scene/. */
#pragma once

#include "object/ports.h"

/* The gap between an attached end and the outline. */
#define ROUTE_GAP 5.0

/* What one end is attached to. A free end has an empty outline and a box of no size. */
typedef struct {
    Path outline;
    Rect box;          /* upright, around the outline */
    Point anchor;      /* what the connector aims at */
    const Port *ports; /* borrowed; if there are any, the connector ends at one of them */
    size_t port_count;
} Terminal;

/* The port that is nearest to the point. There must be at least one. */
const Port *nearest_port(const Port *ports, size_t count, Point point);

/* Takes the outline. An aim outside it is drawn in toward the middle. */
Terminal terminal_on(Path outline, Rect box, Point aim);
Terminal terminal_free_at(Point point);

/* Where a line from `neighbour` stops. */
Point terminal_landing(const Terminal *terminal, Point neighbour);

/* Each route_ function changes `points`, a GArray of two or more Points. */

/* Moves only the ends. */
void route_direct(const Terminal ends[2], GArray *points);

/* Level and upright legs that keep out of both boxes. */
void route_elbow(const Terminal ends[2], GArray *points);

/* Out and back in, round the corner of the box that the points are nearest to. */
void route_loop(const Terminal *terminal, bool is_elbow, GArray *points);
