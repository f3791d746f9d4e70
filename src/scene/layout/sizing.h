/* Who decides an object's size and place: the user, its content, or the stack that it is in. */
#pragma once

#include "scene/scene.h"

/* The container's rules. Any other object, and SCENE_NONE, has no direction. */
Flow scene_flow(const Scene *scene, size_t index);
bool scene_flows(const Scene *scene, size_t index);

static inline Axis flow_axis(const Flow *flow) {
    return flow->direction == FLOW_RIGHT ? AXIS_X : AXIS_Y;
}

static inline double *size_along(Size *size, Axis axis) {
    return axis == AXIS_X ? &size->w : &size->h;
}

/* Whether the object's parent is a stack, and places it. */
bool scene_is_stacked(const Scene *scene, size_t index);

/* Whether its stack sets its size on that axis. */
bool scene_is_stretched(const Scene *scene, size_t index, Axis axis);

/* Whether its content does. */
bool scene_hugs(const Scene *scene, size_t index, Axis axis);

/* Whether hugging would mean anything to it. */
bool scene_can_hug(const Scene *scene, size_t index);

/* Whether the stack's children decide how much room each other has on that axis. */
bool scene_goes_by_content(const Scene *scene, size_t stack, Axis axis);

/* The nearest ancestor that is no group, or SCENE_NONE. */
size_t scene_boxed_parent(const Scene *scene, size_t index);

/* Whether it is a frame whose children can be scrolled to in Play, if they overflow it. */
bool scene_scrolls(const Scene *scene, size_t index);
