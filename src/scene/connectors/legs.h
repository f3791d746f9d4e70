/* The legs of an elbow that the user has placed. Each is kept as its corners, in the connector's
 * `via`. Leg number `n` runs from point `n` to the next. */
#pragma once

#include "object/connector.h"
#include "scene/scene.h"

/* Whether the object is an elbow that can keep such legs. */
bool connector_has_legs(const Scene *scene, size_t index);

/* The unit vector along which the leg from `a` to `b` can be moved. */
Point leg_across(Point a, Point b);

/* Moves the leg sideways until it is in line with `through`. The ends stay attached. */
void connector_place_leg(Scene *scene, size_t index, size_t leg, Point through);

/* Whether the leg is where it is because of the user's corners. */
bool leg_is_placed(const GArray *points, const GArray *via, size_t leg);

/* After that end has moved in the open transaction: a corner on its leg keeps level with it, so the
 * next leg only grows or shrinks. `by` is how far its object has gone. */
void connector_level_corners(Scene *scene, size_t index, ConnectorEnd end, Point by);

/* Forgets the corners and bends that were placed by hand, and has it routed afresh. */
void connector_reset_route(Scene *scene, size_t index);

/* Sends the connector round other objects, whenever it is an elbow. */
void connector_start_avoiding(Scene *scene, size_t index);
