/* The select tool: what a press means, and the marquee. */

#include "editor/images/markup.h"
#include "editor/selection.h"
#include "editor/tools/branch.h"
#include "editor/tools/handles.h"
#include "editor/tools/legs.h"
#include "editor/tools/picking.h"

#include "editor/commands/commands.h"
#include "object/pixels.h"
#include "scene/children.h"
#include "scene/images/annotations.h"
#include "scene/query.h"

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
    if (event->kind != INPUT_MOVE || !is_dragged_from(editor, pressed.at) ||
        selection_is_locked(editor))
        return self;
    const size_t leg = selected_leg_at(editor, pressed.at);
    const BoxToolState moving =
        state_become(self, leg == SCENE_NONE ? move_state(editor, pressed.at)
                                             : leg_state(editor, leg, pressed.at));
    return state_handle(moving, editor, event);
}

static const ToolStateVTable pressed_vtable = {
    .any = VTABLE_HEAD_OF(Pressed, NULL),
    .handle = pressed_handle,
    .is_drag = true,
};

typedef struct {
    Point from, to;
    GArray *kept; /* selected before, with Shift */
    Id clicked;   /* the image that it started on, until it is dragged */
} Marquee;

static void marquee_drop(void *self) {
    Marquee *marquee = self;
    g_array_unref(marquee->kept);
}

static BoxToolState marquee_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    Marquee *marquee = self.data;
    if (input_is_left(event, INPUT_RELEASE)) {
        if (marquee->clicked)
            selection_toggle(editor, marquee->clicked);
        return state_become(self, idle_state());
    }
    if (marquee->clicked && !is_dragged_from(editor, marquee->from))
        return self;
    marquee->clicked = 0;
    marquee->to = view_to_document(&editor->viewport.view, event->at);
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
    const Rect box = transform_rect(view_to_screen(&editor->viewport.view),
                                    rect_between(marquee->from, marquee->to));
    if (box.w + box.h > 2)
        paint_plate(painter, box, 0, color_faded(theme_document.accent, 0.07),
                    theme_document.accent);
}

static const ToolStateVTable marquee_vtable = {
    .any = VTABLE_HEAD_OF(Marquee, marquee_drop),
    .handle = marquee_handle,
    .paint = marquee_paint,
    .is_drag = true,
};

static BoxToolState marquee_state(Editor *editor, Point at, bool adds, Id clicked) {
    if (!adds)
        selection_set_one(editor, 0);
    return state_new(&marquee_vtable, &(Marquee){at, at, g_array_ref(editor->selection), clicked});
}

/* A selected hollow shape can be dragged by its inside. That of a zone is for its children. */
static bool is_inside_selection(const Editor *editor, Point at) {
    const size_t only = selection_only(editor);
    if (selection_is_locked(editor) || scene_is_zone(editor->scene, only))
        return false;
    if (only == SCENE_NONE || scene_has_flag(editor->scene, only, WRAPS_CHILDREN))
        return rect_contains(selection_bounds(editor), at);
    return scene_box_contains(editor->scene, only, at);
}

/* A drag that starts on a screenshot selects annotations, unless a click has selected it first. An
 * image in a frame is more likely a part of a screen, until something is drawn on it. */
static bool stays_put(const Editor *editor, Id id) {
    const size_t index = scene_find(editor->scene, id);
    if (index == SCENE_NONE || selection_has(editor, id) ||
        !object_image(scene_object(editor->scene, index)))
        return false;
    g_autoptr(Indexes) image = g_array_append_val(indexes_new(), index);
    g_autoptr(GArray) annotations = scene_annotations(editor->scene, image);
    return annotations->len > 0 || scene_parent(editor->scene, index) == SCENE_NONE;
}

/* Goes into a group, edits a label or a frame's name, crops an image, or else starts a text. */
static BoxToolState double_click(Editor *editor, Point on_screen) {
    const Id deepest = pick_for_selection(editor, on_screen, true);
    if (deepest && !selection_has(editor, deepest)) {
        selection_set_one(editor, deepest);
        /* Words are what an instance most often changes, so they take no second double click. */
        if (!scene_node(editor->scene, scene_find(editor->scene, deepest))->origin ||
            pick_label(editor, on_screen) != deepest)
            return idle_state();
    }
    const size_t index =
        scene_find(editor->scene, deepest ? deepest : pick_label(editor, on_screen));
    const int part = index != SCENE_NONE ? pick_label_part(editor, index, on_screen) : -1;
    if (part >= 0)
        return label_state(editor, index, part);
    const size_t above = index == SCENE_NONE || scene_is_container(editor->scene, index)
                             ? pick_for_caption(editor, on_screen)
                             : SCENE_NONE;
    if (above != SCENE_NONE)
        return label_state(editor, above, 0);
    if (index != SCENE_NONE && rect_contains(frame_title_box(editor, index), on_screen)) {
        editor->interface.name_requests++;
        return idle_state();
    }
    if (deepest && selected_image(editor) == index && !pick_label(editor, on_screen))
        return crop_state(editor);
    editor->tool = command_named("text")->tool;
    return create_state(editor);
}

BoxToolState select_state(Editor *editor, const InputEvent *press) {
    const Handles handles = handles_of_selection(editor);
    const Handle *handle = handles_find(&handles, press->at);
    const bool shift = press->modifiers & MOD_SHIFT;
    if (handle && handle->kind == HANDLE_LINK)
        return link_state(editor);
    const PortDot dot = port_dot_under_pointer(editor);
    if (dot.node) /* and a double click adds only one node */
        return press->clicks == 2 ? idle_state() : branch_state(editor, dot);
    if (press->clicks == 2 && !shift)
        return handle && remove_point(editor, handle) ? idle_state()
                                                      : double_click(editor, press->at);
    if (handle)
        return handle->kind == HANDLE_ROTATE   ? rotate_state(editor, &handles)
               : handle->kind >= HANDLE_CORNER ? resize_state(editor, &handles, handle)
                                               : point_state(editor, handle);

    const Point at = pointer_in_document(editor);
    const Id id = pick_for_selection(editor, press->at, press->modifiers & MOD_CTRL);
    /* What only shows through the selection is picked by a click, but not by a drag. */
    const bool shows_through =
        scene_find(editor->scene, id) < selection_first(editor) && is_inside_selection(editor, at);
    if ((shift || !shows_through) && stays_put(editor, id))
        return marquee_state(editor, at, shift, id);
    if (id && shift)
        selection_toggle(editor, id);
    else if (id && !selection_has(editor, id) && !shows_through)
        selection_set_one(editor, id);
    if (id || (!shift && is_inside_selection(editor, at)))
        return state_new(&pressed_vtable, &(Pressed){at, shift ? 0 : id});
    return marquee_state(editor, at, shift, 0);
}
