/* How the panels change the selection. Each change, and each whole drag, is one undo step. */
#pragma once

#include "editor/layout/colors.h"

/* Opens an edit, first ending whatever the tool is in the middle of. */
void edit_begin(Editor *editor);

/* Sets a property of one object's node, within an open edit. Uses of a name follow it. */
void edit_node(Editor *editor, size_t index, const Property *property, Value value);

void edit_property(Editor *editor, const Property *property, Value value);

/* Sets a colour, and binds it to the swatch's name, or frees it if that has none. */
void edit_color(Editor *editor, const Property *property, Swatch swatch);

/* Moves and stretches the selection from one box to the other. */
void edit_box(Editor *editor, Rect from, Rect to);

typedef enum { DRAG_NONE, DRAG_LIVE, DRAG_CANCELLED } DragPhase;

/* A number or a colour that is being dragged. All zero is none. */
typedef struct {
    DragPhase phase;
    const Property *property; /* NULL while `recolored` is being changed wherever it is used */
    Swatch recolored;
    Value value;
    bool has_moved;                    /* the scene does not show `value` yet */
    const ToolStateVTable *tool_state; /* if it changes, an open edit is the tool's */
} ValueDrag;

/* Notes the drag's latest value. It takes effect in value_drag_settle, so that a field which the
 * same press left comes first. */
void value_drag_move(ValueDrag *drag, const Property *property, Value value);

/* Shows the latest value, and makes it an undo step once the control is no longer held. */
void value_drag_settle(ValueDrag *drag, Editor *editor, bool is_held);

/* Takes the drag back, and ignores the rest of it. Returns whether there was one. */
bool value_drag_cancel(ValueDrag *drag, Editor *editor);

/* Parses a number with a decimal point or comma. If it is no number, the user is told, and this
 * returns NAN. */
double typed_number(Editor *editor, const char *typed);
