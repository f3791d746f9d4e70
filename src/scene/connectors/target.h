/* What a connector's end can attach to, and what it does attach to when it is dropped. */
#pragma once

#include "object/connector.h"
#include "scene/scene.h"

/* Whether the object is an image so small that it is joined like a shape, and not drawn on. */
bool scene_is_icon(const Scene *scene, size_t index);

/* Whether the object is of the kind that diagrams join: not a container, a line, a control, free
 * text or a picture to mark up. A group is. */
bool scene_is_diagram_node(const Scene *scene, size_t index);

/* Whether any connector has an end on the object, or on anything within it. */
bool scene_has_connectors(const Scene *scene, size_t index);

/* The object that an end dropped at `point` attaches to, or 0. One that also holds the other end is
 * only a backdrop, like a screenshot under its annotations, unless it is a modest shape with an end
 * near its edge: that makes a loop. Frames, large images and lines take an end only near their
 * edge. Nothing that follows `connector`, which may be SCENE_NONE, takes one. */
Id connector_target_at(Scene *scene, size_t connector, Point point, Point other_end);
