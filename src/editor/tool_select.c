/* The select tool: pressed on an object, moving the selection, or drawing a marquee. */
#include "editor/arrange.h"
#include "editor/handles.h"
#include "editor/picking.h"
#include "editor/selection.h"
#include "scene/connectors.h"
#include "scene/query.h"

typedef struct {
    Point from;
    Indexes *moved, *connectors;
    Id frame_at_start;
} Moving;

static void moving_drop(void *self) {
    Moving *moving = self;
    g_array_unref(moving->moved);
    g_array_unref(moving->connectors);
}

static BoxToolState moving_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    const Moving *moving = self.data;
    if (input_is_left(event, INPUT_RELEASE)) {
        editor_commit(editor);
        return state_become(self, idle_state());
    }
    const Point at = pointer_in_document(editor);
    const Point to = event->modifiers & MOD_SHIFT ? constrain_angle(moving->from, at, 90) : at;
    scene_rewind(editor->scene);
    const Id frame = pick_frame(editor, at, moving->moved);
    arrange_move(editor->scene, moving->moved, point_sub(to, moving->from));
    connectors_follow(editor->scene, moving->connectors, moving->moved);
    if (frame != moving->frame_at_start)
        arrange_into_frame(editor, frame);
    return self;
}

static CursorKind moving_cursor(const void *self, const Editor *editor) {
    (void)self, (void)editor;
    return CURSOR_MOVE;
}

static const ToolStateVTable moving_vtable = {
    .any = VTABLE_HEAD_OF(Moving, moving_drop),
    .handle = moving_handle,
    .cursor = moving_cursor,
    .hint = "Shift keeps it level or upright · Esc cancels",
    .is_drag = true,
};

static BoxToolState moving_state(Editor *editor, Point from) {
    Moving moving = {.from = from, .moved = selection_subtrees(editor)};
    moving.connectors = connectors_of(editor->scene, moving.moved);
    moving.frame_at_start = pick_frame(editor, from, moving.moved);
    editor_begin(editor);
    return state_new(&moving_vtable, &moving);
}

typedef struct {
    Point at;
    Id id; /* what a click would select alone; 0 if it would change nothing */
} Pressed;

static BoxToolState pressed_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    const Pressed pressed = *(const Pressed *)self.data;
    if (input_is_left(event, INPUT_RELEASE)) {
        if (pressed.id)
            selection_set_one(editor, pressed.id);
        return state_become(self, idle_state());
    }
    if (event->kind != INPUT_MOVE || !is_dragged_from(editor, pressed.at))
        return self;
    return moving_handle(state_become(self, moving_state(editor, pressed.at)), editor, event);
}

static const ToolStateVTable pressed_vtable = {
    .any = VTABLE_HEAD_OF(Pressed, NULL),
    .handle = pressed_handle,
    .is_drag = true,
};

typedef struct {
    Point from, to;
    GArray *kept; /* selected before, with Shift */
} Marquee;

static void marquee_drop(void *self) {
    Marquee *marquee = self;
    g_array_unref(marquee->kept);
}

static BoxToolState marquee_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    Marquee *marquee = self.data;
    if (input_is_left(event, INPUT_RELEASE))
        return state_become(self, idle_state());
    marquee->to = view_to_document(&editor->view, event->at);
    g_autoptr(Indexes) taken = pick_within(editor, rect_between(marquee->from, marquee->to));
    GArray *ids = ids_of(editor->scene, taken);
    for (guint i = 0; i < marquee->kept->len; i++) {
        const Id id = g_array_index(marquee->kept, Id, i);
        if (!indexes_contain(taken, scene_find(editor->scene, id)))
            g_array_append_val(ids, id);
    }
    selection_take(editor, ids);
    return self;
}

static void marquee_paint(const void *self, const Editor *editor, DynPainter painter) {
    const Marquee *marquee = self;
    const Rect box =
        transform_rect(view_to_screen(&editor->view), rect_between(marquee->from, marquee->to));
    if (box.w + box.h > 2)
        paint_plate(painter, box, 0, color_faded(theme_light.accent, 0.07), theme_light.accent);
}

static const ToolStateVTable marquee_vtable = {
    .any = VTABLE_HEAD_OF(Marquee, marquee_drop),
    .handle = marquee_handle,
    .paint = marquee_paint,
    .is_drag = true,
};

/* A selected hollow shape can be dragged by its inside. */
static bool is_inside_selection(const Editor *editor, Point at) {
    const size_t only = selection_only(editor);
    if (only == SCENE_NONE || scene_containment(editor->scene, only) == CONTAINS_MEMBERS)
        return rect_contains(selection_bounds(editor), at);
    return scene_box_contains(editor->scene, only, at);
}

/* Goes into a group, or edits a label. */
static BoxToolState double_click(Editor *editor, Point on_screen) {
    const Id deepest = pick_for_selection(editor, on_screen, true);
    const size_t index =
        scene_find(editor->scene, deepest ? deepest : pick_for_inspection(editor, on_screen));
    if (index == SCENE_NONE || scene_node(editor->scene, index)->locked)
        return idle_state();
    const bool goes_in = deepest && !selection_has(editor, deepest);
    selection_set_one(editor, scene_node(editor->scene, index)->id);
    if (goes_in || !label_of(scene_object(editor->scene, index)).vtable)
        return idle_state();
    editor_begin(editor);
    return typing_state(editor, index);
}

BoxToolState select_state(Editor *editor, const InputEvent *press) {
    const Handles handles = handles_of_selection(editor);
    const size_t handle = handles_find(&handles, press->at);
    const bool shift = press->modifiers & MOD_SHIFT;
    if (press->clicks == 2 && !shift)
        return double_click(editor, press->at);
    if (handle != HANDLE_NONE)
        return handle_state(editor, handle);

    const Point at = pointer_in_document(editor);
    const Id id = pick_for_selection(editor, press->at, press->modifiers & MOD_CTRL);
    if (id && shift)
        selection_toggle(editor, id);
    else if (id && !selection_has(editor, id))
        selection_set_one(editor, id);
    if (id || (!shift && is_inside_selection(editor, at)))
        return state_new(&pressed_vtable, &(Pressed){at, shift ? 0 : id});
    if (!shift)
        selection_set_one(editor, 0);
    return state_new(&marquee_vtable, &(Marquee){at, at, g_array_ref(editor->selection)});
}
