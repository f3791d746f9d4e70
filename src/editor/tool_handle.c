/* Dragging a handle: resizing the selection, or moving the end of a line. */
#include "editor/arrange.h"
#include "editor/handles.h"
#include "editor/selection.h"
#include "scene/connectors.h"
#include "scene/query.h"

static const double MIN_SIDE = 1;

typedef struct {
    Handles handles;
    size_t held;
    Point from;
    bool has_moved;
    Indexes *resized, *connectors;
} HandleDrag;

static void drag_drop(void *self) {
    HandleDrag *drag = self;
    g_array_unref(drag->resized);
    g_array_unref(drag->connectors);
}

static double pulled(double length, double fraction, double by) {
    return fraction == 0.5 ? length : MAX(length + (2 * fraction - 1) * by, MIN_SIDE);
}

/* The box with the held corner or side pulled, and the opposite one where it was. */
static Rect pulled_box(const HandleDrag *drag, Point to, bool keeps_shape) {
    const Rect box = drag->handles.box;
    const Point held = drag->handles.at[drag->held].fraction, fixed = {1 - held.x, 1 - held.y};
    const Transform unturn = transform_inverse(drag->handles.turn);
    const Point by = point_sub(transform_point(unturn, to), transform_point(unturn, drag->from));
    Size size = {pulled(box.w, held.x, by.x), pulled(box.h, held.y, by.y)};
    if (keeps_shape && box.w > 0 && box.h > 0) {
        const double scale =
            MAX(held.x == 0.5 ? 0 : size.w / box.w, held.y == 0.5 ? 0 : size.h / box.h);
        size = (Size){box.w * scale, box.h * scale};
    }
    const Rect unturned = rect_moved(
        rect_of_size(size), point_sub(rect_at(box, fixed), rect_at(rect_of_size(size), fixed)));
    return rect_around(transform_point(drag->handles.turn, rect_center(unturned)), size);
}

static void resize(const HandleDrag *drag, Editor *editor, bool shift) {
    const size_t only = selection_only(editor);
    const bool is_picture =
        only != SCENE_NONE &&
        property_find_kind(object_type(scene_object(editor->scene, only))->properties,
                           PROPERTY_IMAGE);
    const Rect to = pulled_box(drag, pointer_in_document(editor), shift != is_picture);
    arrange_stretch(editor->scene, drag->resized, drag->handles.box, to);
    connectors_follow(editor->scene, drag->connectors, drag->resized);
}

static void move_end(const HandleDrag *drag, Editor *editor, bool shift) {
    const size_t index = selection_only(editor);
    g_autoptr(GArray) points = scene_points(editor->scene, index);
    Point *ends = (Point *)points->data;
    const Point other = ends[1 - drag->held], at = pointer_in_document(editor);
    ends[drag->held] = shift ? constrain_angle(other, at, 15) : at;
    scene_set_points(editor->scene, index, ends, 2);
    if (!object_is_connector(scene_object(editor->scene, index)))
        return;
    connector_attach(editor->scene, index, (ConnectorEnd)drag->held,
                     connector_target_at(editor->scene, at, other));
    connector_route(editor->scene, index);
}

static BoxToolState drag_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    HandleDrag *drag = self.data;
    if (input_is_left(event, INPUT_RELEASE)) {
        editor_commit(editor);
        return state_become(self, idle_state());
    }
    drag->has_moved = drag->has_moved || is_dragged_from(editor, drag->from);
    scene_rewind(editor->scene);
    if (drag->has_moved)
        (drag->handles.are_ends ? move_end : resize)(drag, editor, event->modifiers & MOD_SHIFT);
    return self;
}

static CursorKind drag_cursor(const void *self, const Editor *editor) {
    const HandleDrag *drag = self;
    (void)editor;
    return drag->handles.at[drag->held].cursor;
}

static const ToolStateVTable drag_vtable = {
    .any = VTABLE_HEAD_OF(HandleDrag, drag_drop),
    .handle = drag_handle,
    .cursor = drag_cursor,
    .hint = "Shift constrains · Esc cancels",
    .is_drag = true,
};

BoxToolState handle_state(Editor *editor, size_t handle) {
    HandleDrag drag = {handles_of_selection(editor), handle, .from = pointer_in_document(editor),
                       .resized = arrange_resized_by_selection(editor)};
    drag.connectors = connectors_of(editor->scene, drag.resized);
    editor_begin(editor);
    return state_new(&drag_vtable, &drag);
}
