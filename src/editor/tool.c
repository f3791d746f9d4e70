/* What the states share, and the idle state that they all start from. */
#include "editor/handles.h"
#include "editor/picking.h"

static const double DRAG_THRESHOLD = 4;

BoxToolState state_new(const ToolStateVTable *vtable, const void *value) {
    return (BoxToolState){.any = box_from(&vtable->any, value)};
}

BoxToolState state_become(BoxToolState old, BoxToolState next) {
    box_drop(&old.any);
    return next;
}

bool is_dragged_from(const Editor *editor, Point pressed) {
    const Point now = view_to_document(&editor->view, editor->pointer);
    return point_distance(pressed, now) * editor->view.zoom >= DRAG_THRESHOLD;
}

Point pointer_in_document(const Editor *editor) {
    const Point at = view_to_document(&editor->view, editor->pointer);
    const double parts = editor->view.zoom > 2 ? 100 : 1;
    return (Point){round(clamp(at.x, -COORDINATE_LIMIT, COORDINATE_LIMIT) * parts) / parts,
                   round(clamp(at.y, -COORDINATE_LIMIT, COORDINATE_LIMIT) * parts) / parts};
}

Point constrain_angle(Point from, Point to, double degrees) {
    const Point offset = point_sub(to, from);
    const double angle = round(atan2(offset.y, offset.x) / radians(degrees)) * radians(degrees);
    const Point direction = {cos(angle), sin(angle)};
    return point_add(from, point_scale(direction, point_dot(offset, direction)));
}

static BoxToolState idle_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    const bool selects = editor->tool.kind == TOOL_SELECT;
    editor->hovered = 0;
    if (input_is_left(event, INPUT_PRESS))
        return state_become(self, selects ? select_state(editor, event) : create_state(editor));
    if (selects && event->kind != INPUT_LEAVE)
        editor->hovered = pick_for_selection(editor, event->at, event->modifiers & MOD_CTRL);
    return self;
}

static void idle_paint(const void *self, const Editor *editor, DynPainter painter) {
    (void)self;
    if (editor->tool.kind == TOOL_CREATE && editor->pointer_is_inside)
        create_paint_ghost(editor, painter);
}

static CursorKind idle_cursor(const void *self, const Editor *editor) {
    (void)self;
    if (editor->tool.kind == TOOL_CREATE)
        return CURSOR_CROSSHAIR;
    const Handles handles = handles_of_selection(editor);
    const size_t handle = handles_find(&handles, editor->pointer);
    return handle != HANDLE_NONE ? handles.at[handle].cursor : CURSOR_ARROW;
}

/* It has no data, so going back to it allocates nothing. */
typedef Unit Idle;

static const ToolStateVTable idle_vtable = {
    .any = VTABLE_HEAD_OF(Idle, NULL),
    .handle = idle_handle,
    .paint = idle_paint,
    .cursor = idle_cursor,
};

BoxToolState idle_state(void) {
    return state_new(&idle_vtable, NULL);
}
