/* Chooses one wire's route, with as much care as the board has work left for. */
#pragma once

#include "scene/routing/board.h"

/* A wire that comes this near to a box that has moved goes round it afresh. */
#define TOO_NEAR 6.0

/* The wire must have ends, and be off the board. With `minds_habit`, it keeps the shape that it has
 * unless another is clearly better. Returns whether it found a way, and then the wire is unplugged;
 * otherwise it is a plain elbow. */
bool plan_route(Board *board, Wire *wire, bool minds_habit);

/* Looks for a route that lies on no other wire, and takes it if there is one. The wire must be
 * unplugged, and off the board. */
void plan_route_apart(Board *board, Wire *wire);

/* Whether the wire runs into an obstacle that has not moved along with it. Until it has
 * ends, those count too. */
bool wire_is_blocked(Board *board, const Wire *wire);

/* Whether it passes in order through the user's corners, but for any that an end covers. */
bool wire_meets_corners(const Wire *wire);
