/* Dragging a point of a line, a new point out of it, or its label along it. */
#include "editor/decorations/decorations.h"
#include "editor/selection.h"
#include "editor/tools/handles.h"
#include "editor/tools/legs.h"
#include "editor/tools/snapping.h"
#include "scene/connectors/connectors.h"
#include "scene/connectors/legs.h"
#include "scene/sequence/sequence.h"

static const double CLOSING_REACH = 10; /* on screen */

typedef struct {
    Handle held;
    Point from;
    bool has_moved;
    Snapper snapper;
} PointDrag;

static void point_drag_drop(void *self) {
    PointDrag *drag = self;
    snapper_finish(&drag->snapper);
}

/* An end that is dropped on the other closes a line that can be closed. */
static bool close_line(Editor *editor, size_t index, GArray *points, size_t held, Point pointer) {
    const Property *closed = property_find_purpose(
        object_type(scene_object(editor->scene, index))->properties, PURPOSE_CLOSES);
    const bool is_end = held == 0 || held + 1 == points->len;
    const Point other = g_array_index(points, Point, held == 0 ? points->len - 1 : 0);
    if (!closed || !is_end || points->len < 4 ||
        point_distance(pointer, other) * editor->viewport.view.zoom > CLOSING_REACH)
        return false;
    g_array_remove_index(points, (guint)held);
    scene_set_points(editor->scene, index, (const Point *)points->data, points->len);
    property_set(closed, scene_edit_object(editor->scene, index).data, (Value){.flag = true});
    return true;
}

static void drop_end(Scene *scene, size_t index, ConnectorEnd end, Point pointer, Point other_end) {
    const bool was_free = connector_target(scene, index, end) == SCENE_NONE;
    connector_drop(scene, index, end, pointer, other_end);
    connector_level_corners(scene, index, end, (Point){0});
    if (was_free && connector_target(scene, index, END_FROM) != SCENE_NONE &&
        connector_target(scene, index, END_TO) != SCENE_NONE && !is_message(scene, index))
        connector_start_avoiding(scene, index);
}

static void move_point(PointDrag *drag, Editor *editor, size_t index, bool shift) {
    Scene *scene = editor->scene;
    const size_t held = drag->held.point;
    const Point pointer = pointer_in_document(editor);
    g_autoptr(GArray) points = scene_points(scene, index);
    if (drag->held.kind == HANDLE_NEW_POINT)
        g_array_insert_val(points, (guint)held, pointer);
    if (close_line(editor, index, points, held, pointer))
        return;
    Point *at = (Point *)points->data;
    const Point snapped = snapper_place(&drag->snapper, editor, pointer, NULL);
    at[held] = shift ? constrain_angle(at[held > 0 ? held - 1 : 1], snapped, 15) : snapped;
    scene_set_points(scene, index, at, points->len);
    if (object_is_connector(scene_object(scene, index)) && (held == 0 || held + 1 == points->len))
        drop_end(scene, index, held == 0 ? END_FROM : END_TO, pointer,
                 at[held == 0 ? points->len - 1 : 0]);
}

static BoxToolState point_drag_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    PointDrag *drag = self.data;
    if (input_is_left(event, INPUT_RELEASE))
        return state_commit(self, editor);
    if (!drag_restarts(editor, drag->from, &drag->has_moved))
        return self;
    if (drag->held.kind == HANDLE_LABEL)
        connector_slide_label(editor->scene, selection_only(editor), pointer_in_document(editor));
    else
        move_point(drag, editor, selection_only(editor), event->modifiers & MOD_SHIFT);
    return self;
}

static void point_drag_paint(const void *self, const Editor *editor, DynPainter painter) {
    const PointDrag *drag = self;
    snapper_paint(&drag->snapper, editor, painter);
    paint_attachments(editor, g_array_index(editor->selection, Id, 0), painter);
}

static const ToolStateVTable point_drag_vtable = {
    .any = VTABLE_HEAD_OF(PointDrag, point_drag_drop),
    .handle = point_drag_handle,
    .paint = point_drag_paint,
    .hint = "Shift keeps to 15 degrees · A double click removes a point · {escape} cancels",
    .is_drag = true,
};

BoxToolState point_state(Editor *editor, const Handle *held) {
    if (held->kind == HANDLE_LEG)
        return leg_state(editor, held->point, pointer_in_document(editor));
    editor_begin(editor);
    return state_new(&point_drag_vtable, &(PointDrag){*held, .from = pointer_in_document(editor)});
}

bool remove_point(Editor *editor, const Handle *handle) {
    const size_t index = selection_only(editor);
    g_autoptr(GArray) points =
        handle->kind == HANDLE_POINT ? scene_points(editor->scene, index) : NULL;
    if (!points || handle->point == 0 || handle->point + 1 == points->len)
        return false;
    g_array_remove_index(points, (guint)handle->point);
    editor_begin(editor);
    scene_set_points(editor->scene, index, (const Point *)points->data, points->len);
    editor_commit(editor);
    return true;
}
