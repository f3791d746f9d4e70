/* Dragging a corner or a side of the selection. Past the opposite one, it flips. */
#include "editor/edits/transform.h"
#include "editor/selection.h"
#include "editor/tools/dragged.h"
#include "editor/tools/handles.h"
#include "editor/tools/snapping.h"
#include "scene/connectors/connectors.h"

static const double MIN_SIDE = 1;

typedef struct {
    Rect box;
    double angle;
    Handle held;
    Point from;
    bool has_moved;
    bool keeps_shape; /* unless Shift says otherwise */
    Dragged resized;
    Snapper snapper;
} Resizing;

static void resizing_drop(void *self) {
    Resizing *resizing = self;
    dragged_finish(&resizing->resized);
    snapper_finish(&resizing->snapper);
}

/* Negative once it has gone through zero. */
static double pulled(double length, double fraction, double by) {
    const double result = length + (2 * fraction - 1) * by;
    return fraction == 0.5 ? length : copysign(MAX(fabs(result), MIN_SIDE), result);
}

/* How far the held corner or side has gone, along the box's own axes. */
static Point pull(Resizing *resizing, const Editor *editor) {
    const Point held = resizing->held.fraction,
                by = point_sub(pointer_in_document(editor), resizing->from);
    if (resizing->angle != 0)
        return transform_point(transform_rotation(-resizing->angle, (Point){0}), by);
    const Point to = point_add(rect_at(resizing->box, held), by);
    const SnapRequest request = {
        {to.x, to.y, 0, 0}, {held.x != 0.5, held.y != 0.5}, resizing->resized.in_motion, false};
    return point_add(by, snapper_correct(&resizing->snapper, editor, request));
}

static void flip_in_place(const Resizing *resizing, const DragStep *step, Point center,
                          bool left_to_right) {
    Scene *scene = step->editor->scene;
    transform_flip(scene, step->objects, center, left_to_right);
    if (resizing->angle != 0) /* it flips about its own axis, not the canvas's */
        scene_edit_node(scene, INDEX_AT(step->objects, 0))->angle = resizing->angle;
}

/* Takes the box to one of that size, which is negative if it flips. */
static Transform stretching(Rect box, Point center, Size size) {
    const Point scale = {box.w > 0 ? size.w / box.w : 1, box.h > 0 ? size.h / box.h : 1};
    const Point from = rect_center(box);
    return (Transform){
        scale.x, 0, 0, scale.y, center.x - scale.x * from.x, center.y - scale.y * from.y};
}

static void resize(Resizing *resizing, Editor *editor, unsigned modifiers, bool is_last) {
    const Rect box = resizing->box;
    const Point held = resizing->held.fraction;
    const bool from_center = works_from_center(modifiers);
    const bool keeps_shape =
        resizing->keeps_shape != !!(modifiers & MOD_SHIFT) && box.w > 0 && box.h > 0;
    const Point by = point_scale(pull(resizing, editor), from_center ? 2 : 1);
    Size size = {pulled(box.w, held.x, by.x), pulled(box.h, held.y, by.y)};
    if (keeps_shape) {
        const double scale =
            MAX(held.x == 0.5 ? 0 : fabs(size.w) / box.w, held.y == 0.5 ? 0 : fabs(size.h) / box.h);
        size = (Size){copysign(box.w * scale, size.w), copysign(box.h * scale, size.h)};
    }
    const Point fixed = from_center ? (Point){0.5, 0.5} : (Point){1 - held.x, 1 - held.y};
    const Point unturned =
        point_add(rect_at(box, fixed), (Point){(0.5 - fixed.x) * size.w, (0.5 - fixed.y) * size.h});
    const Point center =
        transform_point(transform_rotation(resizing->angle, rect_center(box)), unturned);
    g_auto(DragStep) step = drag_step_begin(
        &resizing->resized, editor, stretching(box, center, size), is_last || resizing->angle != 0);
    (keeps_shape ? transform_magnify : transform_stretch)(
        editor->scene, step.objects, box, rect_around(center, (Size){fabs(size.w), fabs(size.h)}));
    if (size.w < 0)
        flip_in_place(resizing, &step, center, true);
    if (size.h < 0)
        flip_in_place(resizing, &step, center, false);
    connectors_let_go(editor->scene, step.objects);
}

static BoxToolState resizing_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    Resizing *resizing = self.data;
    const bool is_last = input_is_left(event, INPUT_RELEASE);
    if (!dragged_is_done(&resizing->resized, event) &&
        drag_restarts(editor, resizing->from, &resizing->has_moved))
        resize(resizing, editor, event->modifiers, is_last);
    return is_last ? state_commit(self, editor) : self;
}

static void resizing_paint(const void *self, const Editor *editor, DynPainter painter) {
    const Resizing *resizing = self;
    snapper_paint(&resizing->snapper, editor, painter);
}

static CursorKind resizing_cursor(const void *self, const Editor *editor) {
    const Resizing *resizing = self;
    (void)editor;
    return resizing->held.cursor;
}

static const ToolStateVTable resizing_vtable = {
    .any = VTABLE_HEAD_OF(Resizing, resizing_drop),
    .handle = resizing_handle,
    .paint = resizing_paint,
    .cursor = resizing_cursor,
    .hint = "Shift keeps or frees the proportions · Ctrl works from the centre · {escape} cancels",
    .is_drag = true,
};

BoxToolState resize_state(Editor *editor, const Handles *handles, const Handle *held) {
    const size_t only = selection_only(editor);
    const bool is_picture =
        only != SCENE_NONE && object_shows_image(scene_object(editor->scene, only));
    Resizing resizing = {handles->box, handles->angle, *held, .from = pointer_in_document(editor),
                         .resized = dragged_begin(editor, selection_resized(editor))};
    resizing.keeps_shape = is_picture || (only != SCENE_NONE && held->kind == HANDLE_CORNER &&
                                          is_free_text(editor->scene, only));
    return state_new(&resizing_vtable, &resizing);
}
