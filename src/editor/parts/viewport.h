/* Which part of the drawing the window shows. editor/viewing.c changes it. */
#pragma once

#include "object/input.h"
#include "render/view.h"

typedef struct {
    View view;
    Rect room;      /* the part of the screen that a drawing is fitted to */
    Rect uncovered; /* the room, less the panels that come and go with the selection */
    bool stays_fit; /* the view follows the room until the user takes over */
    bool is_panning;
    PointerButton pan_button;
    int64_t scrolled_at; /* by a drag at the edge */
    int64_t fade_ends;   /* of the screen or the dialog that Play has brought up */
    View view_before_play;
    bool fit_before_play;
} Viewport;
