/* The selection's frame, and the handles on it. */
#pragma once

#include "editor/editor.h"

#define HANDLE_NONE SIZE_MAX

typedef struct {
    Point on_screen;
    Point fraction; /* of the box; a half means that it leaves that axis alone */
    CursorKind cursor;
} Handle;

typedef struct {
    Rect box; /* in the document, before turning; nowhere if nothing is selected */
    Transform turn;
    bool are_ends; /* they are the two ends of a line, rather than corners and sides */
    size_t count;
    Handle at[8]; /* corners first */
} Handles;

Handles handles_of_selection(const Editor *editor);

/* A side is grabbed anywhere along it. */
size_t handles_find(const Handles *handles, Point on_screen);

/* Paints, on screen, what Edit shows over the drawing: frames' names, the hover, the selection and
 * the tool's own marks. */
void editor_paint_marks(const Editor *editor, DynPainter painter);
