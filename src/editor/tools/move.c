/* Dragging the selection, or with Alt a copy of it. */
#include "editor/clipboard/copying.h"
#include "editor/decorations/decorations.h"
#include "editor/edits/arrange.h"
#include "editor/edits/split.h"
#include "editor/edits/transform.h"
#include "editor/edits/zones.h"
#include "editor/layout/stacks.h"
#include "editor/selection.h"
#include "editor/tools/dragged.h"
#include "editor/tools/picking.h"
#include "editor/tools/snapping.h"
#include "scene/children.h"
#include "scene/connectors/connectors.h"
#include "scene/layout/sizing.h"
#include "scene/query.h"
#include "scene/resolve.h"

enum { MOST_PREVIEWED = 300 };

typedef struct {
    Point from;
    Dragged moved;
    Id frame_at_start;
    Snapper snapper;
    bool is_copying;
    Point copy_offset;
    Id lay_on;        /* the arrow that it was on to start with, which it never splits */
    Id stack;         /* the one that it would be dropped into, or 0 */
    bool meets_stack; /* it is in one, or over one */
    Id split, onward; /* the halves of the one that it does */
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
                                 moving->is_copying ? NULL : moving->moved.in_motion,
                                 modifiers & MOD_CTRL};
    return point_add(by, snapper_correct(&moving->snapper, editor, request));
}

static void drop_selection(Editor *editor, Id frame, Point at) {
    g_autoptr(Indexes) roots = selection_roots(editor);
    arrange_roots_at(editor, roots, frame, at);
}

static void move(Moving *moving, Editor *editor, unsigned modifiers, bool is_last) {
    scene_rewind(editor->scene);
    const Point pointer = pointer_in_document(editor);
    const size_t first = selection_first(editor);
    const Id frame = stack_aware_frame(editor, pointer, moving->moved.in_motion);
    const size_t under = scene_find(editor->scene, frame);
    const Node *leader = first == SCENE_NONE ? NULL : scene_node(editor->scene, first);
    const bool may_stack = leader && !leader->floats && !leader->origin &&
                           !scene_has_flag(editor->scene, first, IS_SCREEN);
    moving->stack = may_stack && scene_flows(editor->scene, under) ? frame : 0;
    moving->meets_stack = moving->stack || (leader && scene_is_stacked(editor->scene, first));
    if (moving->meets_stack && !is_last) /* so that nothing jumps about under the pointer */
        scene_hold(editor->scene, HOLD_STACKS);
    const bool stays_in_stack = moving->stack && !is_last && leader->parent == frame;
    const bool meets_zone = scene_is_zone(editor->scene, under) || selection_is_in_zone(editor);
    const bool changes_frame =
        !stays_in_stack && (frame != moving->frame_at_start || meets_zone ||
                            (frame && scene_orders_children(editor->scene, under)));
    const Point by =
        moving->stack ? point_sub(pointer, moving->from) : offset_of(moving, editor, modifiers);
    g_auto(DragStep) step =
        drag_step_begin(&moving->moved, editor, transform_scaling(1, by), is_last || changes_frame);
    transform_move(editor->scene, step.objects, by);
    connectors_let_go(editor->scene, step.objects);
    if (meets_zone && editor->selection->len > 1) /* they may well be in several lanes */
        selection_into_containers(editor, moving->moved.in_motion, moving->frame_at_start, frame);
    else if (changes_frame)
        drop_selection(editor, frame,
                       moving->stack ? pointer : rect_center(selection_bounds(editor)));
    const Id arrow = modifiers & MOD_CTRL ? 0 : arrow_through(editor, selection_only(editor));
    moving->split = arrow == moving->lay_on ? 0 : arrow;
    if (moving->split)
        split_arrow(editor, arrow, g_array_index(editor->selection, Id, 0), moving->onward);
}

/* The copy is only painted until it is dropped. Duplicating then repeats its offset. */
static void copy(Moving *moving, Editor *editor, unsigned modifiers, bool is_last) {
    scene_rewind(editor->scene);
    moving->copy_offset = offset_of(moving, editor, modifiers);
    if (!is_last || point_distance(moving->copy_offset, (Point){0}) == 0)
        return;
    duplicate_selection_by(editor, moving->copy_offset);
    editor->last_duplicate = editor->selection->len ? g_array_index(editor->selection, Id, 0) : 0;
    editor->duplicated_from = rect_origin(moving->moved.bounds);
}

static BoxToolState moving_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    Moving *moving = self.data;
    const bool is_last = input_is_left(event, INPUT_RELEASE);
    const bool is_copying = event->modifiers & MOD_ALT,
               has_switched = is_copying != moving->is_copying;
    moving->is_copying = is_copying;
    if (has_switched) /* a copy also snaps to its original */
        snapper_finish(&moving->snapper);
    if (is_copying)
        copy(moving, editor, event->modifiers, is_last);
    else if (has_switched || moving->meets_stack || !dragged_is_done(&moving->moved, event))
        move(moving, editor, event->modifiers, is_last);
    return is_last ? state_commit(self, editor) : self;
}

static void paint_copy(const Moving *moving, const Editor *editor, DynPainter painter) {
    const Transform to_screen = transform_then(transform_scaling(1, moving->copy_offset),
                                               view_to_screen(&editor->viewport.view));
    const Indexes *objects = moving->moved.in_motion;
    for (guint i = 0; objects->len <= MOST_PREVIEWED && i < objects->len; i++) {
        const size_t index = INDEX_AT(objects, i);
        if (!scene_is_shown(editor->scene, index))
            continue;
        g_autoptr(Picture) picture = scene_record(editor->scene, index);
        paint_push_transform(painter,
                             transform_then(scene_transform(editor->scene, index), to_screen));
        picture_replay(picture, painter);
        paint_pop(painter);
    }
    paint_plate(painter, rect_grown(transform_rect(to_screen, moving->moved.bounds), 4), 0,
                COLOR_NONE, theme_document.accent);
}

static void moving_paint(const void *self, const Editor *editor, DynPainter painter) {
    const Moving *moving = self;
    if (moving->is_copying)
        paint_copy(moving, editor, painter);
    if (moving->stack && !moving->is_copying) {
        g_autoptr(Indexes) roots = selection_roots(editor);
        stack_paint_marker(editor, moving->stack, pointer_in_document(editor), roots, painter);
    } else if (moving->split && !moving->is_copying) {
        paint_glow(editor, moving->split, painter);
        paint_glow(editor, moving->onward, painter);
    } else {
        snapper_paint(&moving->snapper, editor, painter);
    }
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
    .hint = "Alt drops a copy · Ctrl turns snapping on or off · Shift keeps it level or upright · "
            "{escape} cancels",
    .is_drag = true,
};

BoxToolState move_state(Editor *editor, Point from) {
    Moving moving = {from, .moved = dragged_begin(editor, selection_subtrees(editor))};
    moving.frame_at_start = pick_frame(editor, from, moving.moved.in_motion);
    moving.lay_on = arrow_through(editor, selection_only(editor));
    moving.onward = id_new();
    return state_new(&moving_vtable, &moving);
}
