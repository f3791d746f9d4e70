/* Dragging the handle that turns the selection about its centre. */
#include "editor/edits/transform.h"
#include "editor/selection.h"
#include "editor/tools/dragged.h"
#include "editor/tools/handles.h"
#include "scene/connectors/connectors.h"

typedef struct {
    Point center, from;
    double angle; /* at the start */
    bool has_moved;
    Dragged turned;
} Rotating;

static void rotating_drop(void *self) {
    Rotating *rotating = self;
    dragged_finish(&rotating->turned);
}

static void turn(const Rotating *rotating, Editor *editor, unsigned modifiers, bool is_last) {
    const Point from = point_sub(rotating->from, rotating->center),
                to = point_sub(pointer_in_document(editor), rotating->center);
    const double notch = modifiers & MOD_SHIFT ? 15 : 1;
    const double angle =
        rotating->angle + atan2(point_cross(from, to), point_dot(from, to)) / radians(1);
    const double by = round(angle / notch) * notch - rotating->angle;
    g_auto(DragStep) step = drag_step_begin(&rotating->turned, editor,
                                            transform_rotation(by, rotating->center), is_last);
    transform_rotate(editor->scene, step.objects, rotating->center, by);
    connectors_let_go(editor->scene, step.objects);
}

static BoxToolState rotating_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    Rotating *rotating = self.data;
    const bool is_last = input_is_left(event, INPUT_RELEASE);
    if (!dragged_is_done(&rotating->turned, event) &&
        drag_restarts(editor, rotating->from, &rotating->has_moved))
        turn(rotating, editor, event->modifiers, is_last);
    return is_last ? state_commit(self, editor) : self;
}

static const ToolStateVTable rotating_vtable = {
    .any = VTABLE_HEAD_OF(Rotating, rotating_drop),
    .handle = rotating_handle,
    .hint = "Shift turns by 15 degrees · {escape} cancels",
    .is_drag = true,
};

BoxToolState rotate_state(Editor *editor, const Handles *handles) {
    Rotating rotating = {rect_center(handles->box), pointer_in_document(editor), handles->angle,
                         .turned = dragged_begin(editor, selection_subtrees(editor))};
    return state_new(&rotating_vtable, &rotating);
}
