/* Dragging the handle that turns the selection about its centre. */
#include "editor/handles.h"
#include "editor/selection.h"
#include "editor/transform.h"
#include "scene/connectors.h"

typedef struct {
    Point center, from;
    double angle; /* at the start */
    bool has_moved;
    Indexes *turned, *connectors;
} Rotating;

static void rotating_drop(void *self) {
    Rotating *rotating = self;
    g_array_unref(rotating->turned);
    g_array_unref(rotating->connectors);
}

static BoxToolState rotating_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    Rotating *rotating = self.data;
    if (input_is_left(event, INPUT_RELEASE))
        return state_commit(self, editor);
    if (!drag_restarts(editor, rotating->from, &rotating->has_moved))
        return self;
    const Point from = point_sub(rotating->from, rotating->center),
                to = point_sub(pointer_in_document(editor), rotating->center);
    const double step = event->modifiers & MOD_SHIFT ? 15 : 1;
    const double angle =
        rotating->angle + atan2(point_cross(from, to), point_dot(from, to)) / radians(1);
    transform_rotate(editor->scene, rotating->turned, rotating->center,
                     round(angle / step) * step - rotating->angle);
    transform_settle(editor->scene, rotating->connectors, rotating->turned);
    return self;
}

static const ToolStateVTable rotating_vtable = {
    .any = VTABLE_HEAD_OF(Rotating, rotating_drop),
    .handle = rotating_handle,
    .hint = "Shift turns by 15 degrees · {escape} cancels",
    .is_drag = true,
};

BoxToolState rotate_state(Editor *editor, const Handles *handles) {
    Rotating rotating = {rect_center(handles->box), pointer_in_document(editor), handles->angle,
                         .turned = selection_subtrees(editor)};
    rotating.connectors = connectors_of(editor->scene, rotating.turned);
    editor_begin(editor);
    return state_new(&rotating_vtable, &rotating);
}
