/* A pointer that the keys move and press, for what otherwise takes a mouse: strokes, crops,
 * redactions, and the points and ends of lines. The rest of the app gets plain pointer events. */
#pragma once

#include "ui/shell.h"

/* All zero is off. */
typedef struct {
    bool is_on;
    Point at; /* on screen */
    bool is_down;
    bool space_is_held, has_moved; /* `has_moved`: since Space went down */
    int clicks;                    /* by Enter in one place */
} KeyPointer;

/* Puts the pointer on the selection, or takes it away, when its command has run. */
void key_pointer_follow_editor(Shell *shell);

/* Returns whether it took the event. */
bool key_pointer_handle(Shell *shell, const InputEvent *event);

/* The hint to show while the keys are pointing; NULL if the usual one holds. */
const char *key_pointer_hint(const Shell *shell);

void key_pointer_paint(const Shell *shell, DynPainter painter);
