/* A click on a port adds the next node that way, unless it is on an arrow or a caption. A drag
 * draws an arrow, and onto nothing makes the next node there. */
#include "editor/tools/branch.h"

#include "editor/decorations/decorations.h"
#include "editor/edits/neighbour.h"
#include "editor/selection.h"
#include "editor/tools/picking.h"
#include "object/label.h"
#include "scene/connectors/connectors.h"
#include "scene/connectors/ports.h"
#include "scene/query.h"

/* On screen. A next node that is this nearly in line with the source lines up with it. */
static const double LINE_UP = 24;

/* A drag that ends nearer than this to its port was a click that slipped. */
static const double SHORTEST = 32;

typedef struct {
    PortDot dot;
    Point pressed;
    bool has_moved;
    Id arrow;
    Rect next; /* where a release would put a node; nowhere if it would put none */
} Branching;

static Point nearest_axis(Point way) {
    return fabs(way.x) >= fabs(way.y) ? (Point){copysign(1, way.x), 0}
                                      : (Point){0, copysign(1, way.y)};
}

/* Beyond the pointer, which is at the middle of its near side. */
static Rect next_box(const Branching *branching, const Editor *editor, Rect source) {
    const Point pointer = pointer_in_document(editor), start = branching->dot.port.at;
    const Point pulled = point_sub(pointer, start),
                heading = nearest_axis(branching->dot.port.heading);
    const Point way = point_dot(pulled, heading) >= SHORTEST ? heading : nearest_axis(pulled);
    Point by = point_sub(point_add(pointer, (Point){way.x * source.w / 2, way.y * source.h / 2}),
                         rect_center(source));
    const double reach = LINE_UP / editor->viewport.view.zoom;
    by = (Point){fabs(by.x) <= reach ? 0 : round(by.x), fabs(by.y) <= reach ? 0 : round(by.y)};
    return rect_moved(source, by);
}

static void draw_arrow(Branching *branching, Editor *editor, unsigned modifiers) {
    Scene *scene = editor->scene;
    const Point start = branching->dot.port.at, pointer = pointer_in_document(editor);
    const Rect source = scene_footprint(scene, scene_find(scene, branching->dot.node));
    const size_t index =
        add_link(editor, branching->arrow, branching->dot.node, branching->dot.port.name);
    scene_set_points(scene, index, (const Point[]){start, pointer}, 2);
    if (!(modifiers & MOD_CTRL))
        connector_drop(scene, index, END_TO, pointer, start);
    const bool makes_node =
        !(modifiers & MOD_CTRL) && !object_end_target(scene_object(scene, index), END_TO);
    const Rect next = next_box(branching, editor, source);
    branching->next = makes_node && !rect_overlaps(next, source) ? next : RECT_NOWHERE;
    finish_link(editor, index);
}

/* The new node is selected. */
static BoxToolState start_typing(BoxToolState self, Editor *editor) {
    const size_t index = selection_only(editor);
    return label_of(scene_object(editor->scene, index)).vtable
               ? state_become(self, typing_state(editor, index))
               : state_commit(self, editor);
}

static BoxToolState branching_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    Branching *branching = self.data;
    const PortDot dot = branching->dot;
    const bool is_drag = drag_restarts(editor, branching->pressed, &branching->has_moved) &&
                         point_distance(editor->input.pointer, dot.at) >= SHORTEST / 2;
    branching->next = RECT_NOWHERE;
    if (is_drag)
        draw_arrow(branching, editor, event->modifiers);
    if (!input_is_left(event, INPUT_RELEASE))
        return self;
    if (is_drag && rect_is_nowhere(branching->next)) {
        selection_set_one(editor, branching->arrow);
        return state_commit(self, editor);
    }
    scene_rewind(editor->scene);
    const Id clicked = is_drag ? 0 : pick_under_dot(editor, editor->input.pointer);
    selection_set_one(editor, clicked ? clicked : dot.node);
    if (clicked)
        return state_commit(self, editor);
    if (is_drag)
        add_neighbour_at(editor, branching->next, dot.port.name, NULL);
    else
        add_neighbour(editor, nearest_axis(dot.port.heading),
                      is_side_name(dot.port.name) ? NULL : dot.port.name);
    return start_typing(self, editor);
}

static void branching_paint(const void *self, const Editor *editor, DynPainter painter) {
    const Branching *branching = self;
    paint_attachments(editor, branching->arrow, painter);
    if (rect_is_nowhere(branching->next))
        return;
    const size_t source = scene_find(editor->scene, branching->dot.node);
    const Point by = point_sub(rect_origin(branching->next),
                               rect_origin(scene_footprint(editor->scene, source)));
    g_auto(Path) outline = scene_outline(editor->scene, source);
    g_auto(Path) ghost = path_transformed(
        &outline, transform_then(transform_scaling(1, by), view_to_screen(&editor->viewport.view)));
    paint_fill(painter, ghost, color_faded(theme_document.accent, 0.07));
    paint_stroke(painter, ghost,
                 (Stroke){.color = theme_document.accent, .width = 1.5, .dash = DASH_DASHED});
}

static const ToolStateVTable branching_vtable = {
    .any = VTABLE_HEAD_OF(Branching, NULL),
    .handle = branching_handle,
    .paint = branching_paint,
    .cursor = crosshair_cursor,
    .hint = "Drop on an object to join it, or on nothing for a new shape · Ctrl leaves the end "
            "free · {escape} cancels",
    .is_drag = true,
};

BoxToolState branch_state(Editor *editor, PortDot dot) {
    editor_begin(editor);
    selection_set_one(editor, 0);
    return state_new(&branching_vtable, &(Branching){.dot = dot,
                                                     .pressed = pointer_in_document(editor),
                                                     .arrow = id_new(),
                                                     .next = RECT_NOWHERE});
}
