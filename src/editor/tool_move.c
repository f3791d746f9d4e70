/* Dragging the selection. */
#include "editor/arrange.h"
#include "editor/picking.h"
#include "editor/selection.h"
#include "editor/snapping.h"
#include "editor/transform.h"
#include "scene/connectors.h"

typedef struct {
    Point from;
    Rect bounds; /* at the start */
    Indexes *moved, *connectors;
    Id frame_at_start;
    Snapper snapper;
} Moving;

static void moving_drop(void *self) {
    Moving *moving = self;
    g_array_unref(moving->moved);
    g_array_unref(moving->connectors);
    snapper_finish(&moving->snapper);
}

static Point offset_of(Moving *moving, const Editor *editor, unsigned modifiers) {
    const Point free = point_sub(pointer_in_document(editor), moving->from);
    const bool is_level = fabs(free.x) >= fabs(free.y);
    const Point axes = modifiers & MOD_SHIFT ? (Point){is_level, !is_level} : (Point){1, 1};
    const Point by = {free.x * axes.x, free.y * axes.y};
    const SnapRequest request = {rect_moved(moving->bounds, by), axes, moving->moved,
                                 modifiers & MOD_CTRL};
    return point_add(by, snapper_correct(&moving->snapper, editor, request));
}

static BoxToolState moving_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    Moving *moving = self.data;
    if (input_is_left(event, INPUT_RELEASE))
        return state_commit(self, editor);
    scene_rewind(editor->scene);
    const Id frame = pick_frame(editor, pointer_in_document(editor), moving->moved);
    transform_move(editor->scene, moving->moved, offset_of(moving, editor, event->modifiers));
    connectors_follow(editor->scene, moving->connectors, moving->moved);
    if (frame != moving->frame_at_start)
        arrange_into_frame(editor, frame);
    return self;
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
    Moving moving = {from, selection_bounds(editor), .moved = selection_subtrees(editor)};
    moving.connectors = connectors_of(editor->scene, moving.moved);
    moving.frame_at_start = pick_frame(editor, from, moving.moved);
    editor_begin(editor);
    return state_new(&moving_vtable, &moving);
}
