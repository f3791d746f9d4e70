/* The objects that a drag moves, resizes or turns. If they are very many, each step changes only
 * those that can be seen, and the rest catch up when the button is let go. */
#pragma once

#include "editor/editor.h"

typedef struct {
    Indexes *objects;
    /* `connectors` and `outsiders` are NULL if every step changes every object. */
    Indexes *connectors; /* those among the objects, and those attached to them */
    Indexes *outsiders;  /* only the attached ones */
    Indexes *in_motion;  /* the objects with their annotations, none of which is snapped to */
    Rect bounds;         /* at the start */
} Dragged;

/* Takes the objects, which are the selection's, and begins the edit. */
Dragged dragged_begin(Editor *editor, Indexes *objects);
void dragged_finish(Dragged *dragged);

/* Whether the event ends a drag that needs no last step. */
bool dragged_is_done(const Dragged *dragged, const InputEvent *event);

/* What one step changes. */
typedef struct {
    Editor *editor;
    Indexes *objects;
    Indexes *connectors; /* the only ones to route; NULL if all objects are changed */
    Rect bounds;         /* where all would now be; nowhere if all are changed */
} DragStep;

/* Call with the edit rewound. `motion` is about where the step takes each point. */
DragStep drag_step_begin(const Dragged *dragged, Editor *editor, Transform motion, bool takes_all);

/* Resolves the scene. */
void drag_step_end(DragStep *step);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DragStep, drag_step_end)
