/* The ports of the objects in a scene: those of the Ports trait, and the four sides that every
 * object has. */
#pragma once

#include "object/connector.h"
#include "object/ports.h"
#include "scene/scene.h"

/* The name of the side that faces most nearly that way: "top", "right", "bottom" or "left". */
const char *side_facing(Point direction);

bool is_side_name(const char *name);

/* The name of the side that mirroring puts in that one's place. Any other name, or NULL, stays. */
const char *mirrored_port(const char *name, bool left_to_right);

/* Turns the object's box, about its middle, as the object is turned. */
Transform scene_turn(const Scene *scene, size_t index);

/* The object's footprint and outline, less what a frame clips off. One that is clipped off
 * altogether keeps all of them. */
Rect scene_seen_footprint(const Scene *scene, size_t index);
Path scene_seen_outline(const Scene *scene, size_t index);

/* Two ports, which lead square off the line to either side, that fraction of the way along it. */
PortList *ports_across(const Path *line, double along);

/* The object's own ports, and then each side whose name none of them has, in document
 * coordinates. A side is `only_by_name`. */
PortList *scene_ports(const Scene *scene, size_t index);

/* Those that an end may use: the ones with that name, or if there are none (or `name` is NULL),
 * the ones that need no name. */
PortList *scene_ports_for(const Scene *scene, size_t index, const char *name);

/* If the open transaction has renamed a port that the connector was on, it stays on it. */
void connector_follow_renamed_ports(Scene *scene, size_t index);
