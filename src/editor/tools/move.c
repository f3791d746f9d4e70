/* Dragging the selection. */
#include "editor/edits/arrange.h"
#include "editor/edits/transform.h"
#include "editor/selection.h"
#include "editor/tools/dragged.h"
#include "editor/tools/picking.h"
#include "editor/tools/snapping.h"
#include "scene/connectors/connectors.h"

typedef struct {
    Point from;
    Dragged moved;
    Id frame_at_start;
    Snapper snapper;
} Moving;

static void moving_drop(void *self) {
    Moving *moving = self;
    dragged_finish(&moving->moved);
    snapper_finish(&moving->snapper);
}

static Point offset_of(Moving *moving, const Editor *editor, unsigned modifiers) {
    const Point pulled = point_sub(pointer_in_document(editor), moving->from);
    const bool is_level = fabs(pulled.x) >= fabs(pulled.y);
    const Point axes = modifiers & MOD_SHIFT ? (Point){is_level, !is_level} : (Point){1, 1};
    const Point by = {pulled.x * axes.x, pulled.y * axes.y};
    const SnapRequest request = {rect_moved(moving->moved.bounds, by), axes,
                                 moving->moved.in_motion, modifiers & MOD_CTRL};
    return point_add(by, snapper_correct(&moving->snapper, editor, request));
}

static void move(Moving *moving, Editor *editor, unsigned modifiers, bool is_last) {
    scene_rewind(editor->scene);
    const Id frame = pick_frame(editor, pointer_in_document(editor), moving->moved.in_motion);
    const bool changes_frame =
        frame != moving->frame_at_start ||
        (frame &&
         scene_has_flag(editor->scene, scene_find(editor->scene, frame), ARRANGES_CHILDREN));
    const Point by = offset_of(moving, editor, modifiers);
    g_auto(DragStep) step =
        drag_step_begin(&moving->moved, editor, transform_scaling(1, by), is_last || changes_frame);
    transform_move(editor->scene, step.objects, by);
    connectors_let_go(editor->scene, step.objects);
    if (changes_frame)
        arrange_into_frame(editor, frame);
}

static BoxToolState moving_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    Moving *moving = self.data;
    const bool is_last = input_is_left(event, INPUT_RELEASE);
    if (!dragged_is_done(&moving->moved, event))
        move(moving, editor, event->modifiers, is_last);
    return is_last ? state_commit(self, editor) : self;
}

static void moving_paint(const void *self, const Editor *editor, DynPainter painter) {
    const Moving *moving = self;
    snapper_paint(&moving->snapper, editor, painter);
}

static CursorKind moving_cursor(const void *self, const Editor *editor) {
    (void)self, (void)editor;
    return CURSOR_MOVE;
}

static const ToolStateVTable moving_vtable = {
    .any = VTABLE_HEAD_OF(Moving, moving_drop),
    .handle = moving_handle,
    .paint = moving_paint,
    .cursor = moving_cursor,
    .hint = "Ctrl turns snapping on or off · Shift keeps it level or upright · {escape} cancels",
    .is_drag = true,
};

BoxToolState move_state(Editor *editor, Point from) {
    Moving moving = {from, .moved = dragged_begin(editor, selection_subtrees(editor))};
    moving.frame_at_start = pick_frame(editor, from, moving.moved.in_motion);
    return state_new(&moving_vtable, &moving);
}
