/* What the states share, and the idle state that they all start from. */
#include "editor/decorations/port_dots.h"
#include "editor/images/markup.h"
#include "editor/selection.h"
#include "editor/tools/create.h"
#include "editor/tools/handles.h"
#include "editor/tools/picking.h"
#include "object/input_name.h"
#include "scene/resolve.h"
#include "trait/trace.h"

static const double DRAG_THRESHOLD = 4;

static const Trait tool_state_trait = {
    .name = "ToolState",
    .prefix = &any_trait,
    .slots =
        (const Slot[]){
            SLOT(ToolStateVTable, handle, SLOT_REQUIRED),
            SLOT(ToolStateVTable, interrupt, SLOT_DEFAULTED),
            SLOT(ToolStateVTable, paint, SLOT_DEFAULTED),
            SLOT(ToolStateVTable, cursor, SLOT_DEFAULTED),
            {0},
        },
};

BoxToolState state_handle(BoxToolState state, Editor *editor, const InputEvent *event) {
    TRACE_WITH(state, tool_state_trait, handle, input_name(event));
    const BoxToolState next = state.vtable->handle(state, editor, event);
    scene_resolve(editor->scene);
    if (editor_is_mid_edit(editor))
        scene_restructure(editor->scene);
    TRACE_RESULT(next.vtable->any.type->name);
    return next;
}

void state_interrupt(DynToolState state, Editor *editor) {
    TRACE(state, tool_state_trait, interrupt);
    if (state.vtable->interrupt)
        state.vtable->interrupt(state.data, editor);
    else if (editor_is_mid_edit(editor))
        editor_cancel(editor);
}

BoxToolState state_new(const ToolStateVTable *vtable, const void *value) {
    return (BoxToolState){.any = box_from(&vtable->any, value)};
}

BoxToolState state_become(BoxToolState old, BoxToolState next) {
    box_drop(&old.any);
    return next;
}

BoxToolState state_commit(BoxToolState old, Editor *editor) {
    editor_commit(editor);
    return state_become(old, idle_state());
}

bool drag_restarts(Editor *editor, Point pressed, bool *has_moved) {
    scene_rewind(editor->scene);
    *has_moved = *has_moved || is_dragged_from(editor, pressed);
    return *has_moved;
}

bool works_from_center(unsigned modifiers) {
    return modifiers & (MOD_CTRL | MOD_ALT);
}

CursorKind crosshair_cursor(const void *self, const Editor *editor) {
    (void)self, (void)editor;
    return CURSOR_CROSSHAIR;
}

const char *tool_title(const Tool *tool) {
    return tool->item ? tool->item->title : tool->preset ? tool->preset->title : tool->type->title;
}

Size tool_size(const Tool *tool) {
    return tool->preset ? tool->preset->size : tool->type->size;
}

BoxDraw tool_sample(const Tool *tool) {
    const BoxDraw sample = object_new_furnished(tool->type);
    tool_apply_preset(tool, sample.ref);
    return sample;
}

void tool_apply_preset(const Tool *tool, DynDraw object) {
    if (tool->preset && tool->preset->furnish)
        tool->preset->furnish(object.data);
    const Property *name =
        property_find_purpose(object_type(object)->properties, PURPOSE_DEFINITION_NAME);
    if (name && tool->preset && tool->preset->definition)
        property_set(name, object.data, (Value){.text = tool->preset->definition});
}

bool is_dragged_from(const Editor *editor, Point pressed) {
    const Point now = view_to_document(&editor->viewport.view, editor->input.pointer);
    return point_distance(pressed, now) * editor->viewport.view.zoom >= DRAG_THRESHOLD;
}

Point pointer_in_document(const Editor *editor) {
    const Point at = view_to_document(&editor->viewport.view, editor->input.pointer);
    const double parts = editor->viewport.view.zoom > 2 ? 100 : 1;
    return (Point){round(clamp(at.x, -COORDINATE_LIMIT, COORDINATE_LIMIT) * parts) / parts,
                   round(clamp(at.y, -COORDINATE_LIMIT, COORDINATE_LIMIT) * parts) / parts};
}

Point constrain_angle(Point from, Point to, double degrees) {
    const Point offset = point_sub(to, from);
    const double angle = round(atan2(offset.y, offset.x) / radians(degrees)) * radians(degrees);
    const Point direction = {cos(angle), sin(angle)};
    return point_add(from, point_scale(direction, point_dot(offset, direction)));
}

static BoxToolState pressed_state(Editor *editor, const InputEvent *press) {
    switch (editor->tool.kind) {
    case TOOL_CREATE:
        return create_state(editor);
    case TOOL_ERASER:
        return erase_state(editor);
    case TOOL_LASER:
        return laser_state(editor);
    case TOOL_REDACT:
        return redact_state(editor);
    default:
        return select_state(editor, press);
    }
}

/* It is about what is under the pointer, locked or not, unless that is part of the selection. */
static void open_context_menu(Editor *editor, Point at) {
    const Id unlocked = pick_for_selection(editor, at, false);
    const bool is_inside =
        rect_contains(selection_bounds(editor), view_to_document(&editor->viewport.view, at));
    const Id id = unlocked || is_inside ? unlocked : pick_for_inspection(editor, at);
    if (id ? !selection_has(editor, id) : !is_inside)
        selection_set_one(editor, id);
    editor->tool = (Tool){.kind = TOOL_SELECT};
    editor->interface.popover = POPOVER_CONTEXT;
    editor->interface.popover_at = at;
}

static BoxToolState idle_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    editor->hovered = 0;
    if (event->kind == INPUT_PRESS && editor_is_mid_edit(editor)) /* a panel's edit is still open */
        editor_cancel(editor);
    if (input_is_left(event, INPUT_PRESS))
        return state_become(self, pressed_state(editor, event));
    if (event->kind == INPUT_PRESS && event->button == BUTTON_RIGHT)
        open_context_menu(editor, event->at);
    else if (editor->tool.kind == TOOL_SELECT && event->kind != INPUT_LEAVE)
        editor->hovered = pick_for_selection(editor, event->at, event->modifiers & MOD_CTRL);
    return self;
}

static void idle_paint(const void *self, const Editor *editor, DynPainter painter) {
    (void)self;
    if (editor->tool.kind == TOOL_CREATE && editor->input.pointer_is_inside)
        create_paint_ghost(editor, painter);
}

static CursorKind idle_cursor(const void *self, const Editor *editor) {
    (void)self;
    if (editor->tool.kind != TOOL_SELECT)
        return CURSOR_CROSSHAIR;
    const Handles handles = handles_of_selection(editor);
    const Handle *handle = handles_find(&handles, editor->input.pointer);
    return handle                                ? handle->cursor
           : port_dot_under_pointer(editor).node ? CURSOR_CROSSHAIR
                                                 : CURSOR_ARROW;
}

/* It has no data, so going back to it allocates nothing. */
typedef Unit Idle;

static const ToolStateVTable idle_vtable = {
    .any = VTABLE_HEAD_OF(Idle, NULL),
    .handle = idle_handle,
    .paint = idle_paint,
    .cursor = idle_cursor,
};

BoxToolState idle_state(void) {
    return state_new(&idle_vtable, NULL);
}
