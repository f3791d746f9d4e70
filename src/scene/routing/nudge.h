/* Moving the legs of wires sideways, so that they are centred, evenly spread and apart. */
#pragma once

#include "scene/routing/slack.h"

/* `wires` are all the loose ones, unplugged and on the board. */
void nudge_wires(Board *board, const GPtrArray *wires);

/* The rest is shared by nudge.c and sides.c. */

/* A leg of a loose wire, while it is being placed. */
typedef struct {
    Leg leg;
    Slack slack;
} Piece;

/* If two parallel legs ran side by side with that heading, which should be at the lower level, so
 * that their wires do not cross where they part? Negative for `a`, positive for `b`, and 0 if it
 * makes no difference. */
int order_ahead(const Leg *a, const Leg *b, Heading heading);

/* Sets the best level of each end leg among `pieces`, which are all along one axis, so that those
 * which share a side are evenly spread along it. */
void spread_along_sides(GArray *pieces);
