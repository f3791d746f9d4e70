/* The pointer, the keys and the time, as of the last event. editor/input.c keeps them. */
#pragma once

#include "paint/geometry.h"

#include <stdint.h>

typedef struct {
    Point pointer; /* on screen */
    bool pointer_is_inside;
    bool points_by_keys;
    bool space_is_held;
    unsigned modifiers;
    int64_t now;
} InputState;
