/* What a connector's end can attach to, and what it does attach to when it is dropped. */
#pragma once

#include "object/connector.h"
#include "object/ports.h"
#include "scene/scene.h"

/* Whether the object is an image so small that it is joined like a shape, and not drawn on. */
bool scene_is_icon(const Scene *scene, size_t index);

/* Whether the object is of the kind that diagrams join: not a container, a line, a control, free
 * text, a part of a sequence or an image. A group is, and in a scene so is an icon. */
bool object_is_diagram_node(DynDraw object);
bool scene_is_diagram_node(const Scene *scene, size_t index);

/* The small group, such as a library's icon, of which the object is only a fragment; or else the
 * object. */
size_t scene_whole_of(const Scene *scene, size_t index);

/* The port that an end dropped at the point keeps to, among those of an object with that box; NULL
 * if none is near enough. */
const Port *port_near(const PortList *ports, Rect box, Point point);

/* Whether any connector has an end on the object, or on anything within it. */
bool scene_has_connectors(const Scene *scene, size_t index);

/* The object that an end dropped at `point` attaches to, or 0. One that also holds the other end is
 * only a backdrop, like a screenshot under its annotations, unless it is a modest shape with an end
 * near its edge: that makes a loop. Frames, large images and lines take an end only near their
 * edge. Nothing that follows `connector`, which may be SCENE_NONE, takes one. */
Id connector_target_at(Scene *scene, size_t connector, Point point, Point other_end);
