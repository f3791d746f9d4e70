/* How a trace names an event. */
#pragma once

#include "object/input.h"

/* The event's kind in a word, and never its key or its text. */
static inline const char *input_name(const InputEvent *event) {
    static const char *const names[] = {
        [INPUT_MOVE] = "move",       [INPUT_PRESS] = "press",   [INPUT_RELEASE] = "release",
        [INPUT_CLICK] = "click",     [INPUT_WHEEL] = "wheel",   [INPUT_LEAVE] = "leave",
        [INPUT_KEY] = "key",         [INPUT_KEY_UP] = "key up", [INPUT_TEXT] = "text",
        [INPUT_PREEDIT] = "preedit", [INPUT_TICK] = "tick",
    };
    return names[event->kind];
}
