/* An input method's pre-edit, which becomes text when the user turns to something else. */
#pragma once

#include "object/input.h"

/* All zero is none. */
typedef struct {
    char *preedit;
    char *echo; /* what we committed, and some input methods send too when they are reset */
    int64_t ended_at;
    bool needs_reset; /* the input method still holds it */
} Composing;

void composing_finish(Composing *composing);

/* Whether the event is one that the pre-edit has to be committed before. */
bool composing_is_ended_by(const Composing *composing, const InputEvent *event);

/* Gives the pre-edit, borrowed, to be sent on as text. NULL if there is none. */
const char *composing_end(Composing *composing, int64_t now);

/* Follows an event. Returns false for an echo, which is to be dropped. */
bool composing_admits(Composing *composing, const InputEvent *event);
