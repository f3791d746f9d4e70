/* Tools are state machines of boxed states: idle, pressed, dragging. Each state is a type with its
 * own data, so there is no field that means something only some of the time. */
#pragma once

#include "formats/excalidraw/library.h"
#include "object/input.h"
#include "scene/scene.h"

typedef struct Editor Editor;

typedef enum { TOOL_SELECT, TOOL_HAND, TOOL_CREATE, TOOL_ERASER, TOOL_LASER, TOOL_REDACT } ToolKind;

typedef struct {
    ToolKind kind;
    const ObjectType *type; /* what it creates */
    bool starts_typing;
    const Preset *preset; /* NULL, or one of the type's presets */
    LibraryItem *item;    /* NULL, or the members of the group that it creates */
} Tool;

/* The title, size and looks of what a tool creates, which its preset decides if it has one. */
const char *tool_title(const Tool *tool);
Size tool_size(const Tool *tool);
BoxDraw tool_sample(const Tool *tool);

/* Furnishes the object as the tool's preset says, if it has one. */
void tool_apply_preset(const Tool *tool, DynDraw object);

typedef struct ToolStateVTable ToolStateVTable;
DECLARE_DYN(ToolState);

struct ToolStateVTable {
    AnyVTable any;
    /* `self: Box<Self>`: takes the state and a pointer event, and returns the next state, which
     * may be the same box. */
    BoxToolState (*handle)(BoxToolState self, Editor *editor, const InputEvent *event);
    /* A command is about to run. Default: the open edit, if any, is taken back. */
    void (*interrupt)(void *self, Editor *editor);
    /* Paints over the canvas, on screen. Default: nothing. */
    void (*paint)(const void *self, const Editor *editor, DynPainter painter);
    /* The pointer's shape. Default: the arrow. */
    CursorKind (*cursor)(const void *self, const Editor *editor);
    /* The hint line, in which "{command}" stands for that command's key. NULL: it depends on the
     * tool and the selection. */
    const char *hint;
    bool is_drag;
    bool takes_keys; /* `handle` also gets Enter and Backspace */
};

/* Dispatch. */
BoxToolState state_handle(BoxToolState state, Editor *editor, const InputEvent *event);
void state_interrupt(DynToolState state, Editor *editor);

/* Moves `value` into a box. */
BoxToolState state_new(const ToolStateVTable *vtable, const void *value);

/* Drops `old`, and returns `next`. */
BoxToolState state_become(BoxToolState old, BoxToolState next);

/* Commits the open edit, and goes back to idle. */
BoxToolState state_commit(BoxToolState old, Editor *editor);

/* Starts a step of a drag by taking back the last. Returns whether the pointer has yet gone far
 * enough from the press, which `has_moved` remembers. */
bool drag_restarts(Editor *editor, Point pressed, bool *has_moved);

/* Whether Ctrl or Alt is held. Either will do, since some window managers take Alt+drag for
 * themselves. */
bool works_from_center(unsigned modifiers);

/* A `cursor` method that always gives the crosshair. */
CursorKind crosshair_cursor(const void *self, const Editor *editor);

/* Whether the pointer has gone far enough from a press, at a document point, to mean a drag. */
bool is_dragged_from(const Editor *editor, Point pressed);

/* The pointer in the document, on a whole unit unless the view is magnified. */
Point pointer_in_document(const Editor *editor);

/* Moves `to` so that it lies from `from` at a multiple of `degrees`. */
Point constrain_angle(Point from, Point to, double degrees);

BoxToolState idle_state(void);

/* The states that a press starts. */
BoxToolState select_state(Editor *editor, const InputEvent *press);
BoxToolState create_state(Editor *editor);
BoxToolState move_state(Editor *editor, Point from);
BoxToolState erase_state(Editor *editor);
BoxToolState laser_state(Editor *editor);

/* Edits the object's label, within an edit that is already open. */
BoxToolState typing_state(Editor *editor, size_t index);

/* Selects the object, and opens an edit for its label. */
BoxToolState label_state(Editor *editor, size_t index, int part);
