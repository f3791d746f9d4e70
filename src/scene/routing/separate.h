/* Places things along a line, each near where it wants to be, with some in order and apart. */
#pragma once

#include "scene/routing/slack.h"

/* The numbers of two things that must be apart, with `low` best at the lower level. */
typedef struct {
    unsigned low, high;
} Pair;

/* Sets each slack's `best` to its place, which is always within its hard interval. The gaps shrink
 * where there is no room for them. `pairs` is a GArray of Pair, and may have cycles. */
void separate(Slack *const *slacks, size_t count, const GArray *pairs);
