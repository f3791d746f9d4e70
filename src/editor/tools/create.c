/* The tools that add an object. What a drag means comes from the type's descriptor, so any type
 * works: it is freehand, or free text, or a line if it has points, or else a box. */
#include "editor/tools/create.h"

#include "editor/decorations/decorations.h"
#include "editor/edits/arrange.h"
#include "editor/edits/split.h"
#include "editor/edits/style.h"
#include "editor/edits/zones.h"
#include "editor/files/libraries.h"
#include "editor/images/markup.h"
#include "editor/layout/stacks.h"
#include "editor/selection.h"
#include "editor/tools/picking.h"
#include "editor/tools/snapping.h"
#include "interact/names.h"
#include "object/croppable.h"
#include "scene/connectors/connectors.h"
#include "scene/connectors/target.h"
#include "scene/layout/sizing.h"
#include "scene/query.h"
#include "scene/resolve.h"

static const double WIDGET_GAP = 16, FIRST_WIDGET_DEPTH = 80;
enum { MAX_WIDGETS_PASSED = 64 };

typedef struct {
    const ObjectType *type;
    const Preset *preset;
    Id id, frame;
    Point pressed, from; /* the second is snapped */
    bool has_moved;
    int number;    /* 0 unless the type has a counter */
    GArray *trail; /* of Point */
    Snapper snapper;
} Creating;

static void creating_drop(void *self) {
    Creating *creating = self;
    g_array_unref(creating->trail);
    snapper_finish(&creating->snapper);
}

static bool has_points(const ObjectType *type) {
    return property_find_kind(type->properties, PROPERTY_POINTS) != NULL;
}

/* Where a click puts it. */
static Rect clicked_box(const ObjectType *type, DynDraw object, Size size, Point at) {
    const DrawContext context = {size, .theme = &theme_document};
    const Rect box = rect_around(at, draw_measure(object, &context));
    if (type->is_free_text)
        return (Rect){at.x, round(box.y), 0, 0};
    return (Rect){round(box.x), round(box.y), box.w, box.h};
}

static Rect dragged_box(Point from, Point to, unsigned modifiers) {
    Point by = point_sub(to, from);
    const double side = MAX(fabs(by.x), fabs(by.y));
    if (modifiers & MOD_SHIFT)
        by = (Point){copysign(side, by.x), copysign(side, by.y)};
    return rect_between(works_from_center(modifiers) ? point_sub(from, by) : from,
                        point_add(from, by));
}

void create_lay_line(const Editor *editor, size_t index, const Point *at, size_t count,
                     Point pressed, bool is_free) {
    Scene *scene = editor->scene;
    const Point to = at[count - 1];
    scene_set_points(scene, index, at, count);
    if (!object_is_connector(scene_object(scene, index)))
        return;
    if (!is_free) {
        connector_drop(scene, index, END_FROM, pressed, to);
        connector_drop(scene, index, END_TO, to, pressed);
    }
    if (count == 2 && image_under(scene, point_mix(pressed, to, 0.5)) == SCENE_NONE)
        style_join(editor, index);
    scene_invalidate(scene, index); /* an elbow needs corners even with free ends */
}

/* A preset is what the tool was picked for, so it outranks the last style. */
Entry create_entry(const Editor *editor, const Tool *tool, size_t image) {
    Entry entry = style_new_entry(editor, tool->type, image);
    tool_apply_preset(tool, entry.object.ref);
    if (tool->preset)
        entry.node.box = rect_of_size(tool_size(tool));
    return entry;
}

size_t create_image_marked(Scene *scene, const ObjectType *type, Point from, Point to) {
    const size_t pressed = image_under(scene, from);
    if (!has_points(type))
        return pressed;
    const size_t reached = image_under(scene, to),
                 image = pressed == SCENE_NONE ? reached : pressed;
    const bool joins = pressed != reached && type_vtable(&type->type, &connector_trait) &&
                       scene_is_icon(scene, image);
    return joins ? SCENE_NONE : image;
}

/* Makes the object afresh, as the gesture so far would have it. */
static void place(Creating *creating, Editor *editor, unsigned modifiers) {
    Scene *scene = editor->scene;
    const bool is_freehand = creating->type->is_freehand;
    scene_rewind(scene);
    const Point at = pointer_in_document(editor);
    Entry entry = create_entry(editor, &(Tool){.type = creating->type, .preset = creating->preset},
                               create_image_marked(scene, creating->type, creating->pressed, at));
    const Point to = is_freehand ? at : snapper_place(&creating->snapper, editor, at, NULL);
    entry.node.id = creating->id;
    if (creating->number) /* it keeps its size, and a drag carries it */
        property_set(counter_of(creating->type), entry.object.data,
                     (Value){.index = creating->number});
    entry.node.box = creating->has_moved && !creating->number
                         ? dragged_box(creating->from, to, modifiers)
                         : clicked_box(creating->type, entry.object.ref, rect_size(entry.node.box),
                                       creating->has_moved ? to : creating->from);
    if (!creating->has_moved && editor->settings.grid)
        entry.node.box = rect_moved(
            entry.node.box, snapper_correct(&creating->snapper, editor,
                                            (SnapRequest){entry.node.box, {1, 1}, NULL, false}));
    if (creating->type->is_free_text)
        entry.node.h = 0;
    /* A stroke or an arrow is drawn over a stack, rather than added to it. */
    entry.node.floats = has_points(creating->type) &&
                        scene_flows(scene, scene_find(scene, creating->frame)) &&
                        (is_freehand || object_is_connector(entry.object.ref));
    const size_t index = arrange_add(scene, entry, creating->frame);
    if (creating->has_moved && label_of(scene_object(scene, index)).vtable)
        scene_invalidate(scene, index); /* so that it grows to hold its words, as when resized */
    if (is_freehand && (modifiers & MOD_SHIFT))
        scene_set_points(
            scene, index,
            (const Point[]){creating->pressed, constrain_angle(creating->pressed, at, 15)}, 2);
    else if (is_freehand)
        scene_set_points(scene, index, (const Point *)creating->trail->data, creating->trail->len);
    else if (has_points(creating->type) && creating->has_moved)
        create_lay_line(
            editor, index,
            (const Point[]){creating->from,
                            modifiers & MOD_SHIFT ? constrain_angle(creating->from, to, 15) : to},
            2, creating->pressed, modifiers & MOD_CTRL);
    const Id arrow =
        creating->has_moved || (modifiers & MOD_CTRL) ? 0 : arrow_through(editor, index);
    if (arrow)
        split_arrow(editor, arrow, creating->id, id_new());
}

static BoxToolState finish(const Creating *creating, Editor *editor) {
    const bool starts_typing = editor->tool.starts_typing;
    arrange_place_in_stack(editor->scene, creating->id, creating->pressed);
    const size_t index = scene_find(editor->scene, creating->id);
    const bool stays_in_hand =
        creating->type->is_freehand || creating->number || editor->keeps_tool;
    if (!stays_in_hand)
        editor->tool = (Tool){.kind = TOOL_SELECT};
    if (!stays_in_hand || starts_typing)
        selection_set_one(editor, creating->id);
    if (starts_typing) {
        label_set_text(label_of(scene_edit_object(editor->scene, index)), "");
        return typing_state(editor, index);
    }
    if (type_has_flag(creating->type, TAKES_DROPS))
        arrange_adopt_enclosed(editor, index);
    lanes_furnish(editor, creating->id);
    editor_commit(editor);
    return idle_state();
}

static BoxToolState creating_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    Creating *creating = self.data;
    const bool ends = input_is_left(event, INPUT_RELEASE);
    const Point exact = view_to_document(&editor->viewport.view, event->at);
    if (creating->trail->len == 0 ||
        point_distance(exact, g_array_index(creating->trail, Point, creating->trail->len - 1)) *
                editor->viewport.view.zoom >=
            2)
        g_array_append_val(creating->trail, exact);
    creating->has_moved = creating->has_moved || is_dragged_from(editor, creating->pressed);
    if (!ends && !creating->has_moved && !creating->type->is_freehand)
        return self;
    if (!creating->has_moved && has_points(creating->type) && !creating->type->is_freehand)
        return state_become(self,
                            plot_state(editor, creating->id, creating->frame, creating->from));
    place(creating, editor, event->modifiers);
    if (!ends && scene_flows(editor->scene, scene_find(editor->scene, creating->frame)))
        scene_hold(editor->scene, HOLD_STACKS);
    return ends ? state_become(self, finish(creating, editor)) : self;
}

static void creating_paint(const void *self, const Editor *editor, DynPainter painter) {
    const Creating *creating = self;
    snapper_paint(&creating->snapper, editor, painter);
    paint_attachments(editor, creating->id, painter);
}

static const ToolStateVTable creating_vtable = {
    .any = VTABLE_HEAD_OF(Creating, creating_drop),
    .handle = creating_handle,
    .paint = creating_paint,
    .cursor = crosshair_cursor,
    .hint =
        "Shift constrains · Ctrl draws from the centre, or keeps an arrow free · {escape} cancels",
    .is_drag = true,
};

BoxToolState create_state(Editor *editor) {
    if (editor->tool.item)
        return item_state();
    const ObjectType *type = editor->tool.type;
    const Id labelled = type->is_free_text ? pick_label(editor, editor->input.pointer) : 0;
    if (labelled)
        return label_state(editor, scene_find(editor->scene, labelled), 0);
    const Point at = pointer_in_document(editor);
    Creating creating = {
        type,     editor->tool.preset,
        id_new(), type_has_flag(type, IS_SCREEN) ? 0 : stack_aware_frame(editor, at, NULL),
        at,       .trail = g_array_new(FALSE, FALSE, sizeof(Point))};
    creating.number = counter_of(type) ? next_number(editor->scene, type) : 0;
    creating.from = type->is_freehand ? at : snapper_place(&creating.snapper, editor, at, NULL);
    editor_begin(editor);
    selection_set_one(editor, 0);
    return creating_handle(state_new(&creating_vtable, &creating), editor,
                           &(InputEvent){INPUT_MOVE, .at = editor->input.pointer});
}

BoxToolState create_at_pointer(Editor *editor) {
    const BoxToolState state = create_state(editor);
    if (!editor->tool.item && has_points(editor->tool.type)) { /* a click would only begin it */
        place(state.data, editor, 0);
        return state_become(state, finish(state.data, editor));
    }
    const InputEvent release = {INPUT_RELEASE, editor->input.now, .at = editor->input.pointer};
    return state.vtable->is_drag ? state_handle(state, editor, &release) : state;
}

/* The lowest edge of the widgets that the box would cover; NAN if there are none. */
static double bottom_of_covered(Scene *scene, Rect box) {
    g_autoptr(Indexes) near = scene_query(scene, box);
    double bottom = NAN;
    for (guint i = 0; i < near->len; i++) {
        const Rect other = scene_footprint(scene, INDEX_AT(near, i));
        if (is_widget_at(scene, INDEX_AT(near, i)) && rect_overlaps(other, box))
            bottom = fmax(bottom, other.y + other.h);
    }
    return bottom;
}

static Rect below_other_widgets(Scene *scene, Rect box) {
    for (int passed = 0; passed < MAX_WIDGETS_PASSED; passed++) {
        const double bottom = bottom_of_covered(scene, box);
        if (isnan(bottom))
            break;
        box.y = round(bottom + WIDGET_GAP);
    }
    return box;
}

Point spot_for_widget(const Editor *editor) {
    if (editor->input.pointer_is_inside)
        return pointer_in_document(editor);
    const size_t screen = screen_of(editor->scene, selection_first(editor));
    if (screen == SCENE_NONE)
        return view_to_document(&editor->viewport.view, rect_center(editor->viewport.uncovered));
    const Rect box = scene_footprint(editor->scene, screen);
    return (Point){rect_center(box).x, box.y + MIN(FIRST_WIDGET_DEPTH, box.h / 2)};
}

static void add_at_once(Editor *editor, const Command *command) {
    const ObjectType *type = command->tool.type;
    Point at = command->direction;
    const Id id = id_new();
    editor->tool = (Tool){.kind = TOOL_SELECT};
    editor_begin(editor);
    Entry entry = create_entry(editor, &command->tool, image_under(editor->scene, at));
    entry.node.id = id;
    entry.node.box = clicked_box(type, entry.object.ref, rect_size(entry.node.box), at);
    const Id under = stack_aware_frame(editor, at, NULL);
    const bool is_in_stack = scene_flows(editor->scene, scene_find(editor->scene, under));
    if (widget_of(entry.object.ref).vtable && !is_in_stack) {
        entry.node.box = below_other_widgets(editor->scene, entry.node.box);
        at = rect_center(entry.node.box);
        editor_reveal(editor, entry.node.box);
    }
    arrange_add(editor->scene, entry, stack_aware_frame(editor, at, NULL));
    arrange_place_in_stack(editor->scene, id, at);
    const size_t index = scene_find(editor->scene, id);
    lanes_furnish(editor, id);
    selection_set_one(editor, id);
    const DynDraw added = scene_object(editor->scene, index);
    if (label_of(added).vtable && !croppable_of(added).vtable)
        editor->state = state_become(editor->state, typing_state(editor, index));
    else
        editor_commit(editor);
}

Command command_to_add_at(const Tool *tool, Point at) {
    Command command = command_to_add_preset(tool->type, tool->preset);
    command.run_with = add_at_once;
    command.direction = at;
    return command;
}

void create_paint_ghost(const Editor *editor, DynPainter painter) {
    if (editor->tool.item)
        item_paint_ghost(editor, painter);
    if (!has_points(editor->tool.type) && !type_has_flag(editor->tool.type, IS_SCREEN))
        stack_paint_marker(editor, stack_aware_frame(editor, pointer_in_document(editor), NULL),
                           pointer_in_document(editor), NULL, painter);
    BoxDraw ghost = tool_sample(&editor->tool);
    const Rect box = clicked_box(editor->tool.type, ghost.ref, tool_size(&editor->tool),
                                 pointer_in_document(editor));
    const bool splits = !editor->tool.item && !(editor->input.modifiers & MOD_CTRL) &&
                        object_is_diagram_node(ghost.ref);
    const Id arrow = splits ? arrow_across(editor, box) : 0;
    paint_glow(editor, arrow, painter);
    if (!arrow && !widget_of(ghost.ref).vtable) {
        box_drop(&ghost.any);
        return;
    }
    const DrawContext context = {.size = rect_size(box), .theme = scene_theme(editor->scene)};
    paint_push_transform(painter, transform_then(transform_scaling(1, rect_origin(box)),
                                                 view_to_screen(&editor->viewport.view)));
    paint_push_opacity(painter, GHOST_OPACITY, draw_bounds(ghost.ref, &context));
    draw_paint(ghost.ref, &context, painter);
    paint_pop(painter);
    paint_pop(painter);
    box_drop(&ghost.any);
}
