/* The selection's frame, and the handles on it. They keep their size on screen. */
#pragma once

#include "editor/editor.h"

typedef enum {
    HANDLE_POINT,     /* of a line */
    HANDLE_LABEL,     /* an arrow's, which slides */
    HANDLE_NEW_POINT, /* between two points */
    HANDLE_LEG,       /* of an elbow */
    HANDLE_LINK,      /* dragged to a frame */
    HANDLE_CORNER,
    HANDLE_ROTATE,
    HANDLE_SIDE,
} HandleKind;

typedef struct {
    HandleKind kind;
    Point from, to; /* on screen; it is grabbed within `reach` of the line between them */
    double reach;
    CursorKind cursor;
    Point fraction; /* of the box; a half means that it leaves that axis alone */
    size_t point;   /* which one it is, or would become */
} Handle;

/* A line with more points than this is only resized. */
enum { MAX_EDITED_POINTS = 40 };

typedef struct {
    Rect box; /* in the document, before turning; nowhere if nothing is selected */
    double angle;
    bool has_frame;
    Point corners[4]; /* of the frame, on screen */
    size_t count;
    Handle at[2 * MAX_EDITED_POINTS + 10]; /* those that win a contested click come first */
} Handles;

Handles handles_of_selection(const Editor *editor);

/* The cursor for a handle at that fraction of a box which is turned by `angle`. */
CursorKind resize_cursor(Point fraction, double angle);

/* The handle under the point, borrowed; NULL if there is none. */
const Handle *handles_find(const Handles *handles, Point on_screen);

/* The states that a press on a handle starts. */
BoxToolState resize_state(Editor *editor, const Handles *handles, const Handle *held);
BoxToolState rotate_state(Editor *editor, const Handles *handles);
BoxToolState link_state(Editor *editor);
BoxToolState point_state(Editor *editor, const Handle *held);

/* Removes a line's point, as an edit of its own, unless it is an end. Returns whether it did. */
bool remove_point(Editor *editor, const Handle *handle);
