/* Attaching and routing the objects that have the Connector trait. scene_resolve does the routing
 * for every edit, so a caller only says what the user meant. */
#pragma once

#include "object/connector.h"
#include "scene/scene.h"

/* Whether the object is a connector with an end that is not free. */
bool is_attached_connector(const Scene *scene, size_t index);

/* The index of the object that the end is attached to; SCENE_NONE for a free end. */
size_t connector_target(const Scene *scene, size_t index, ConnectorEnd end);

/* Attaches the end to `target`, aiming at its middle. A target of 0 frees the end. */
void connector_attach(Scene *scene, size_t index, ConnectorEnd end, Id target);

/* Like connector_attach, but the end keeps to the port, if that is not NULL. */
void connector_attach_port(Scene *scene, size_t index, ConnectorEnd end, Id target,
                           const char *port);

/* Attaches the end to what is at `point`. It keeps to a port that is there, floats if it is in a
 * node's body, and otherwise aims at the point. */
void connector_drop(Scene *scene, size_t index, ConnectorEnd end, Point point, Point other_end);

/* Mirrors the points that the connector's ends aim at, for when its objects are mirrored. */
void connector_mirror_aims(Scene *scene, size_t index, bool left_to_right);

/* Puts the attached ends on their objects' outlines, and works out an elbow's or a loop's points.
 * One that stopped being an elbow in the open transaction loses its corners. */
void connector_route(Scene *scene, size_t index);

/* Sets the connector's points, unless they are as good as those already. Returns whether it did. */
bool connector_settle(Scene *scene, size_t index, const GArray *points);

/* Whether the connector's middle points are worked out, so that only its ends can be dragged. */
bool connector_routes_itself(const Scene *scene, size_t index);

/* The connectors that are among `objects`, or attached to one of them. */
Indexes *connectors_of(const Scene *scene, const Indexes *objects);

/* After the user has moved or reshaped the objects: each connector among them lets go of any
 * object that is not. */
void connectors_let_go(Scene *scene, const Indexes *moved);

/* Slides the connector's label to the place on its line that is nearest to `point`. */
void connector_slide_label(Scene *scene, size_t index, Point point);

/* Before `doomed` are removed: what is attached to them lets go. */
void connectors_release(Scene *scene, const Indexes *doomed);

/* An object's points in document coordinates, as a GArray of Point. */
GArray *scene_points(const Scene *scene, size_t index);
void scene_set_points(Scene *scene, size_t index, const Point *at, size_t count);

/* The user's own corners of an elbow, in the same way; NULL if there are none. Setting them leaves
 * the points as they are, and does nothing to a type that keeps none. */
GArray *scene_via(const Scene *scene, size_t index);
void scene_set_via(Scene *scene, size_t index, const Point *at, size_t count);
