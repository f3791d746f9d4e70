#include "editor/tools/legs.h"

#include "editor/commands/actions.h"
#include "editor/edits/style.h"
#include "editor/selection.h"
#include "editor/tools/snapping.h"
#include "scene/connectors/connectors.h"
#include "scene/connectors/legs.h"
#include "scene/sequence/sequence.h"

/* On screen. A leg that comes this near to the line of the next but one joins it. */
static const double MERGE_REACH = 8;

typedef struct {
    size_t leg;
    Point pressed;
    CursorKind cursor;
    bool has_moved;
    Snapper snapper;
} LegDrag;

static void leg_drag_drop(void *self) {
    LegDrag *drag = self;
    snapper_finish(&drag->snapper);
}

static Point snapped(LegDrag *drag, const Editor *editor, const GArray *points, bool is_inverted) {
    const Point *at = (const Point *)points->data, pointer = pointer_in_document(editor);
    const Point across = leg_across(at[drag->leg], at[drag->leg + 1]);
    const Point held = point_add(
        pointer, point_scale(across, point_dot(point_sub(at[drag->leg], drag->pressed), across)));
    for (size_t i = drag->leg - MIN(drag->leg, 2);
         !is_inverted && i <= drag->leg + 2 && i < points->len; i++)
        if (fabs(point_dot(point_sub(at[i], held), across)) * editor->viewport.view.zoom <=
            MERGE_REACH) {
            snapper_finish(&drag->snapper); /* which takes its guides away */
            return at[i];
        }
    const Rect spot = {round(held.x), round(held.y), 0, 0};
    return point_add(
        rect_origin(spot),
        snapper_correct(&drag->snapper, editor, (SnapRequest){spot, across, NULL, is_inverted}));
}

static BoxToolState leg_drag_handle(BoxToolState self, Editor *editor, const InputEvent *event) {
    LegDrag *drag = self.data;
    if (input_is_left(event, INPUT_RELEASE))
        return state_commit(self, editor);
    if (!drag_restarts(editor, drag->pressed, &drag->has_moved))
        return self;
    const size_t index = selection_only(editor);
    g_autoptr(GArray) points = scene_points(editor->scene, index);
    connector_place_leg(editor->scene, index, drag->leg,
                        snapped(drag, editor, points, event->modifiers & MOD_CTRL));
    return self;
}

static void leg_drag_paint(const void *self, const Editor *editor, DynPainter painter) {
    const LegDrag *drag = self;
    snapper_paint(&drag->snapper, editor, painter);
}

static CursorKind leg_drag_cursor(const void *self, const Editor *editor) {
    (void)editor;
    const LegDrag *drag = self;
    return drag->cursor;
}

static const ToolStateVTable leg_drag_vtable = {
    .any = VTABLE_HEAD_OF(LegDrag, leg_drag_drop),
    .handle = leg_drag_handle,
    .paint = leg_drag_paint,
    .cursor = leg_drag_cursor,
    .hint = "It stays there until you reset the route · {escape} cancels",
    .is_drag = true,
};

CursorKind leg_cursor(Point a, Point b) {
    return leg_across(a, b).x != 0 ? CURSOR_RESIZE_ACROSS : CURSOR_RESIZE_UPRIGHT;
}

BoxToolState leg_state(Editor *editor, size_t leg, Point pressed) {
    editor_begin(editor);
    g_autoptr(GArray) points = scene_points(editor->scene, selection_only(editor));
    const Point *ends = &g_array_index(points, Point, leg);
    return state_new(&leg_drag_vtable,
                     &(LegDrag){leg, pressed, .cursor = leg_cursor(ends[0], ends[1])});
}

size_t selected_leg_at(const Editor *editor, Point at) {
    const size_t index = selection_only(editor);
    if (index == SCENE_NONE || !connector_has_legs(editor->scene, index) ||
        !is_attached_connector(editor->scene, index))
        return SCENE_NONE;
    g_autoptr(GArray) points = scene_points(editor->scene, index);
    size_t nearest = SCENE_NONE;
    double least = INFINITY;
    for (guint i = 0; i + 1 < points->len; i++) {
        const Point *ends = &g_array_index(points, Point, i);
        const double distance =
            point_distance(at, point_mix(ends[0], ends[1], segment_nearest(ends[0], ends[1], at)));
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

static bool has_route_to_reset(const Scene *scene, size_t index) {
    if (!object_is_connector(scene_object(scene, index)) || is_message(scene, index))
        return false;
    g_autoptr(GArray) points = scene_points(scene, index);
    return connector_has_legs(scene, index) ||
           (points->len > 2 && !connector_routes_itself(scene, index));
}

/* Panels ask in every pass, so a large selection is taken to hold one. */
bool can_reset_route(const Editor *editor) {
    enum { MOST_SEEN = 64 };
    for (guint i = 0; i < MIN(editor->selection->len, MOST_SEEN); i++) {
        const size_t index = scene_find(editor->scene, g_array_index(editor->selection, Id, i));
        if (index != SCENE_NONE && has_route_to_reset(editor->scene, index))
            return true;
    }
    return editor->selection->len > MOST_SEEN;
}

void act_reset_route(Editor *editor) {
    g_autoptr(Indexes) targets = style_targets(editor);
    for (guint i = 0; i < targets->len; i++)
        if (has_route_to_reset(editor->scene, INDEX_AT(targets, i)))
            connector_reset_route(editor->scene, INDEX_AT(targets, i));
}
