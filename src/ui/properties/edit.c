#include "ui/properties/edit.h"

#include "editor/edits/names.h"
#include "editor/edits/style.h"
#include "editor/edits/transform.h"
#include "editor/edits/zones.h"
#include "editor/layout/stacks.h"
#include "editor/selection.h"
#include "scene/connectors/connectors.h"
#include "scene/resolve.h"
#include "ui/properties/summary.h"

void edit_begin(Editor *editor) {
    editor_interrupt(editor);
    editor_begin(editor);
}

void edit_node(Editor *editor, size_t index, const Property *property, Value value) {
    if (property == &node_properties[NODE_NAME])
        names_set(editor, index, value.text);
    else
        scene_set(editor->scene, index, property, value);
}

static void set_on_roots(Editor *editor, const Property *property, Value value) {
    g_autoptr(Indexes) roots = selection_roots(editor);
    for (guint i = 0; i < roots->len; i++)
        edit_node(editor, INDEX_AT(roots, i), property, value);
}

static bool turn_as_one(const Scene *scene, const Indexes *targets) {
    for (guint i = 0; i < targets->len; i++)
        if (!scene_object_turns(scene, INDEX_AT(targets, i)) ||
            scene_node(scene, INDEX_AT(targets, i))->angle !=
                scene_node(scene, INDEX_AT(targets, 0))->angle)
            return false;
    return targets->len > 1;
}

/* Objects that share an angle keep their arrangement; others each turn where they stand. */
static void set_angle(Editor *editor, const Property *angle, Value value) {
    g_autoptr(Indexes) targets = style_targets(editor);
    if (turn_as_one(editor->scene, targets)) {
        const double turn = clamp(value.number, angle->min, angle->max) -
                            scene_node(editor->scene, INDEX_AT(targets, 0))->angle;
        transform_rotate(editor->scene, targets, rect_center(selection_bounds(editor)), turn);
        connectors_let_go(editor->scene, targets);
        return;
    }
    for (guint i = 0; i < targets->len; i++)
        if (scene_object_turns(editor->scene, INDEX_AT(targets, i)))
            scene_set(editor->scene, INDEX_AT(targets, i), angle, value);
}

typedef struct {
    Editor *editor;
    const Property *property;
    Value value;
    Symbol color_name;
} PropertyEdit;

static void set_direction(Editor *editor, FlowDirection direction) {
    g_autoptr(Indexes) targets = style_targets(editor);
    g_autoptr(GArray) ids = ids_new(); /* since indexes shift */
    for (guint i = 0; i < targets->len; i++)
        if (type_can_flow(object_type(scene_object(editor->scene, INDEX_AT(targets, i)))))
            g_array_append_vals(ids, &scene_node(editor->scene, INDEX_AT(targets, i))->id, 1);
    for (guint i = 0; i < ids->len; i++)
        stack_set_direction(editor->scene, g_array_index(ids, Id, i), direction);
}

static void apply_property(void *data) {
    const PropertyEdit *edit = data;
    if (property_is_of_roots(edit->property))
        set_on_roots(edit->editor, edit->property, edit->value);
    else if (edit->property == &node_properties[NODE_ANGLE])
        set_angle(edit->editor, edit->property, edit->value);
    else if (edit->property->purpose == PURPOSE_DIRECTION)
        set_direction(edit->editor, (FlowDirection)edit->value.index);
    else
        style_set(edit->editor, edit->property, edit->value);
    if (edit->property->kind == PROPERTY_COLOR)
        selection_bind_color(edit->editor, edit->property, edit->color_name);
}

static void run_edit(PropertyEdit edit) {
    editor_interrupt(edit.editor);
    editor_edit(edit.editor, "Changing the selection", apply_property, &edit);
}

void edit_color(Editor *editor, const Property *property, Swatch swatch) {
    run_edit((PropertyEdit){editor, property, {.color = swatch.color}, swatch.name});
}

void edit_property(Editor *editor, const Property *property, Value value) {
    run_edit((PropertyEdit){editor, property, .value = value});
}

typedef struct {
    Editor *editor;
    Rect from, to;
} BoxEdit;

static void apply_box(void *data) {
    const BoxEdit *edit = data;
    Editor *editor = edit->editor;
    const Rect from = edit->from, to = edit->to;
    const bool only_moves = from.w == to.w && from.h == to.h;
    g_autoptr(Indexes) objects =
        only_moves ? selection_subtrees(editor) : selection_resized(editor);
    if (only_moves)
        transform_move(editor->scene, objects, point_sub(rect_origin(to), rect_origin(from)));
    else
        transform_stretch(editor->scene, objects, from, to);
    connectors_let_go(editor->scene, objects);
    if (only_moves)
        selection_into_containers(editor, objects, 0, 0);
}

void edit_box(Editor *editor, Rect from, Rect to) {
    editor_interrupt(editor);
    editor_edit(editor, "Changing the selection", apply_box, &(BoxEdit){editor, from, to});
}

void value_drag_move(ValueDrag *drag, const Property *property, Value value) {
    drag->property = property;
    drag->value = value;
    drag->has_moved = true;
}

static void notice_interruption(ValueDrag *drag, const Editor *editor) {
    if (drag->phase == DRAG_LIVE &&
        (!editor_is_mid_edit(editor) || editor->state.vtable != drag->tool_state))
        drag->phase = DRAG_CANCELLED;
}

void value_drag_settle(ValueDrag *drag, Editor *editor, bool is_held) {
    notice_interruption(drag, editor);
    if (drag->phase == DRAG_NONE && drag->has_moved) {
        edit_begin(editor);
        drag->phase = DRAG_LIVE;
        drag->tool_state = editor->state.vtable;
    }
    if (drag->phase == DRAG_LIVE && (drag->has_moved || !is_held)) {
        scene_rewind(editor->scene);
        if (drag->property)
            (is_held ? style_preview : style_set)(editor, drag->property, drag->value);
        else
            recolor(editor, drag->recolored, (Swatch){.color = drag->value.color});
        if (is_held)
            scene_resolve(editor->scene);
        else
            editor_commit(editor);
    }
    drag->has_moved = false;
    if (!is_held)
        *drag = (ValueDrag){0};
}

bool value_drag_cancel(ValueDrag *drag, Editor *editor) {
    notice_interruption(drag, editor);
    if (drag->phase != DRAG_LIVE)
        return false;
    editor_cancel(editor);
    drag->phase = DRAG_CANCELLED;
    return true;
}

double typed_number(Editor *editor, const char *typed) {
    g_autofree char *with_point = g_strdelimit(g_strdup(typed), ",", '.');
    const double number = scalar_to_number((Scalar){SCALAR_TEXT, .text = with_point});
    if (isnan(number))
        editor_notify(editor, "That is not a number, so nothing changed");
    return number;
}
