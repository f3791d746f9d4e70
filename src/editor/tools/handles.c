#include "editor/tools/handles.h"

#include "editor/selection.h"
#include "editor/tools/legs.h"
#include "editor/viewing.h"
#include "object/label.h"
#include "scene/connectors/connectors.h"
#include "scene/connectors/legs.h"
#include "scene/query.h"

/* On screen. */
static const double MARGIN = 4, MARGIN_AROUND_POINTS = 14, GRAB = 7, SIDE_GRAB = 3,
                    ROTATE_OFFSET = 28;
static const double SHORTEST_SPLIT = 56, SHORTEST_LEG = 24, LEG_GRIP = 8, LINK_OFFSET = 18,
                    LINK_GRAB = 9;

static void add_dot(Handles *handles, HandleKind kind, Point at, size_t point) {
    handles->at[handles->count++] = (Handle){kind, at, at, GRAB, CURSOR_HAND, .point = point};
}

static void add_label(Handles *handles, const Editor *editor, size_t index) {
    const DynDraw object = scene_object(editor->scene, index);
    if (!object_is_connector(object) || !label_of(object).vtable ||
        isnan(connector_label_position(connector_of(object))))
        return;
    const DrawContext whole = scene_context(editor->scene, index);
    const DrawContext context = label_part_context(&whole, 0);
    const LabelLayout layout = label_layout(label_of(object), &context);
    const Rect box = transform_rect(object_to_screen(editor, index), label_rect(&layout, &context));
    const Rect spine = rect_inset(box, box.h / 2, box.h / 2);
    if (!rect_is_nowhere(box))
        handles->at[handles->count++] =
            (Handle){HANDLE_LABEL, rect_origin(spine), rect_at(spine, (Point){1, 1}),
                     MIN(box.w, box.h) / 2 + 2, .cursor = CURSOR_MOVE};
}

/* Where the line, which may be curved, passes between two of its points. */
static Point between(const Path *outline, Point a, Point b) {
    const Point middle = point_mix(a, b, 0.5), across = {(a.y - b.y) / 3, (b.x - a.x) / 3};
    const double one_way = path_first_crossing(outline, middle, point_add(middle, across));
    const double other_way = path_first_crossing(outline, middle, point_sub(middle, across));
    return point_add(middle, point_scale(across, MIN(one_way, other_way) == 1 ? 0
                                                 : one_way < other_way        ? one_way
                                                                              : -other_way));
}

/* In the middle of the leg, or to one side if the label is there. `from` and `to` are on screen. */
static void add_leg(Handles *handles, Point from, Point to, size_t leg) {
    static const double places[] = {0.5, 0.25, 0.75, 0.12, 0.88};
    const Point half = point_scale(point_direction(from, to), LEG_GRIP / 2);
    for (size_t i = 0; i < G_N_ELEMENTS(places) && point_distance(from, to) >= SHORTEST_LEG; i++) {
        const Point middle = point_mix(from, to, places[i]);
        const Point a = point_sub(middle, half), b = point_add(middle, half);
        if (!handles_find(handles, a) && !handles_find(handles, b)) {
            handles->at[handles->count++] =
                (Handle){HANDLE_LEG, a, b, GRAB, leg_cursor(from, to), .point = leg};
            return;
        }
    }
}

/* Returns whether the points alone are enough to shape it. */
static bool add_points(Handles *handles, const Editor *editor, size_t index) {
    const Scene *scene = editor->scene;
    const DynDraw object = scene_object(scene, index);
    if (!object_points_property(object) || object_type(object)->is_freehand)
        return false;
    g_autoptr(GArray) points = scene_points(scene, index);
    const Point *at = (const Point *)points->data;
    const bool only_ends = object_is_connector(object) && connector_routes_itself(scene, index);
    if (points->len < 2 || points->len > MAX_EDITED_POINTS)
        return false;
    const Transform to_screen = view_to_screen(&editor->viewport.view);
    for (size_t i = 0; i < points->len; i++)
        if (!only_ends || i == 0 || i + 1 == points->len)
            add_dot(handles, HANDLE_POINT, transform_point(to_screen, at[i]), i);
    add_label(handles, editor, index);
    for (size_t i = 0; i + 1 < points->len && connector_has_legs(scene, index); i++)
        add_leg(handles, transform_point(to_screen, at[i]), transform_point(to_screen, at[i + 1]),
                i);
    g_auto(Path) outline = scene_outline(scene, index);
    for (size_t i = 1; !only_ends && i < points->len && points->len < MAX_EDITED_POINTS; i++) {
        const Point middle = transform_point(to_screen, between(&outline, at[i - 1], at[i]));
        if (point_distance(at[i - 1], at[i]) * editor->viewport.view.zoom >= SHORTEST_SPLIT &&
            !handles_find(handles, middle))
            add_dot(handles, HANDLE_NEW_POINT, middle, i);
    }
    return points->len == 2 || is_attached_connector(scene, index) || only_ends;
}

CursorKind resize_cursor(Point fraction, double angle) {
    const long eighths =
        lround((atan2(fraction.y - 0.5, fraction.x - 0.5) + radians(angle)) / (G_PI / 4));
    return (CursorKind)(CURSOR_RESIZE_ACROSS + (eighths & 3));
}

static void add_frame(Handles *handles, const Editor *editor, bool is_locked, bool turns) {
    static const Point fractions[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const double margin =
        (handles->count > 0 ? MARGIN_AROUND_POINTS : MARGIN) / editor->viewport.view.zoom;
    const Rect frame = rect_grown(handles->box, margin);
    const Transform to_screen =
        transform_then(transform_rotation(handles->angle, rect_center(frame)),
                       view_to_screen(&editor->viewport.view));
    Point *corners = handles->corners;
    handles->has_frame = true;
    for (size_t i = 0; i < 4; i++)
        corners[i] = transform_point(to_screen, rect_at(frame, fractions[i]));
    if (is_locked)
        return;
    for (size_t i = 0; i < 4; i++)
        handles->at[handles->count++] = (Handle){HANDLE_CORNER,
                                                 corners[i],
                                                 corners[i],
                                                 GRAB,
                                                 resize_cursor(fractions[i], handles->angle),
                                                 .fraction = fractions[i]};
    if (turns)
        add_dot(handles, HANDLE_ROTATE,
                point_add(point_mix(corners[0], corners[1], 0.5),
                          point_scale(point_direction(corners[3], corners[0]), ROTATE_OFFSET)),
                0);
    for (size_t i = 0; i < 4; i++) {
        const Point fraction = point_mix(fractions[i], fractions[(i + 1) % 4], 0.5);
        handles->at[handles->count++] = (Handle){HANDLE_SIDE,
                                                 corners[i],
                                                 corners[(i + 1) % 4],
                                                 SIDE_GRAB,
                                                 resize_cursor(fraction, handles->angle),
                                                 .fraction = fraction};
    }
}

static void add_link(Handles *handles) {
    const Point *corners = handles->corners;
    const Point at = point_add(point_mix(corners[1], corners[2], 0.5),
                               point_scale(point_direction(corners[0], corners[1]), LINK_OFFSET));
    handles->at[handles->count++] = (Handle){HANDLE_LINK, at, at, LINK_GRAB, .cursor = CURSOR_HAND};
}

Handles handles_of_selection(const Editor *editor) {
    const Scene *scene = editor->scene;
    const size_t only = selection_only(editor);
    const bool has_own_box = only != SCENE_NONE && !scene_has_flag(scene, only, WRAPS_CHILDREN);
    Handles handles = {.box = has_own_box ? scene_box(scene, only) : selection_bounds(editor),
                       .angle = has_own_box ? scene_node(scene, only)->angle : 0};
    if (rect_is_nowhere(handles.box) ||
        (has_own_box && object_type(scene_object(scene, only))->is_variable))
        return handles;
    const bool is_locked = selection_is_locked(editor);
    if (is_locked || !has_own_box || !add_points(&handles, editor, only))
        add_frame(&handles, editor, is_locked, !has_own_box || !scene_is_container(scene, only));
    if (handles.has_frame && !is_locked && only != SCENE_NONE &&
        links_are_offered(editor->document.links, only))
        add_link(&handles);
    return handles;
}

const Handle *handles_find(const Handles *handles, Point on_screen) {
    for (const Handle *handle = handles->at; handle < handles->at + handles->count; handle++) {
        const Point nearest = point_mix(handle->from, handle->to,
                                        segment_nearest(handle->from, handle->to, on_screen));
        if (point_distance(nearest, on_screen) <= handle->reach)
            return handle;
    }
    return NULL;
}
