/* Stack layout as plain geometry, in the container's own coordinates. */
#pragma once

#include "scene/layout/sizing.h"

typedef struct {
    double at[2], size[2]; /* for each Axis */
    bool stretches[2];
    bool is_hidden; /* it takes no room, but gets the place that it would have */
} FlowItem;

/* Places the items, and returns the container's size: `size`, but for the axes that hug. */
Size flow_place(const Flow *flow, Size size, const bool hugs[2], FlowItem *items, size_t count);

/* How many of the children come before one that is dropped at the point. */
size_t flow_drop_index(const Flow *flow, const Child *children, size_t count, Point at);

double flow_padding(const Flow *flow, Axis axis);
