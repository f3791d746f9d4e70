#include "editor/handles.h"

#include "editor/picking.h"
#include "editor/selection.h"
#include "scene/connectors.h"
#include "scene/query.h"

/* On screen. */
static const double MARGIN = 4, HANDLE_SIDE = 8, GRAB = 7, SIDE_GRAB = 3;

/* More than this many selected objects are shown only by the frame around them all. */
enum { MAX_OUTLINES = 300 };

static Handles ends_of(const Editor *editor, const GArray *points, Handles handles) {
    handles.are_ends = true;
    for (; handles.count < 2; handles.count++)
        handles.at[handles.count] =
            (Handle){transform_point(view_to_screen(&editor->view),
                                     g_array_index(points, Point, handles.count)),
                     .cursor = CURSOR_MOVE};
    return handles;
}

Handles handles_of_selection(const Editor *editor) {
    static const Point fractions[] = {{0, 0},   {1, 0},   {1, 1},   {0, 1},
                                      {0.5, 0}, {1, 0.5}, {0.5, 1}, {0, 0.5}};
    const size_t only = selection_only(editor);
    const bool is_turned =
        only != SCENE_NONE && scene_containment(editor->scene, only) != CONTAINS_MEMBERS;
    const double angle = is_turned ? scene_node(editor->scene, only)->angle : 0;
    Handles handles = {.box =
                           is_turned ? scene_box(editor->scene, only) : selection_bounds(editor)};
    if (rect_is_nowhere(handles.box))
        return handles;
    handles.turn = transform_rotation(angle, rect_center(handles.box));
    if (only != SCENE_NONE && object_points_property(scene_object(editor->scene, only))) {
        g_autoptr(GArray) points = scene_points(editor->scene, only);
        if (points->len == 2)
            return ends_of(editor, points, handles);
    }
    const Transform to_screen = transform_then(handles.turn, view_to_screen(&editor->view));
    const Rect frame = rect_grown(handles.box, MARGIN / editor->view.zoom);
    for (; handles.count < G_N_ELEMENTS(fractions); handles.count++) {
        const Point fraction = fractions[handles.count];
        const long eighths =
            lround((atan2(fraction.y - 0.5, fraction.x - 0.5) + radians(angle)) / (G_PI / 4));
        handles.at[handles.count] =
            (Handle){transform_point(to_screen, rect_at(frame, fraction)), fraction,
                     (CursorKind)(CURSOR_RESIZE_ACROSS + (eighths & 3))};
    }
    return handles;
}

size_t handles_find(const Handles *handles, Point on_screen) {
    for (size_t i = 0; i < handles->count; i++) {
        const bool is_side = i >= 4;
        const Point a = handles->at[i % 4].on_screen;
        const Point b = is_side ? handles->at[(i + 1) % 4].on_screen : a;
        const Point nearest = point_mix(a, b, segment_nearest(a, b, on_screen));
        if (point_distance(nearest, on_screen) <= (is_side ? SIDE_GRAB : GRAB))
            return i;
    }
    return HANDLE_NONE;
}

static void paint_outline(const Editor *editor, Id id, double width, DynPainter painter) {
    const size_t index = scene_find(editor->scene, id);
    if (index == SCENE_NONE)
        return;
    g_auto(Path) outline = scene_outline(editor->scene, index);
    g_auto(Path) on_screen = path_transformed(&outline, view_to_screen(&editor->view));
    paint_stroke(painter, on_screen, (Stroke){.color = theme_light.accent, .width = width});
}

static void paint_handles(const Handles *handles, DynPainter painter) {
    const Stroke line = {.color = theme_light.accent, .width = 1};
    Point corners[4] = {0};
    for (size_t i = 0; i < MIN(handles->count, 4); i++)
        corners[i] = handles->at[i].on_screen;
    if (handles->count > 2) {
        g_auto(Path) frame = transform_is_upright(handles->turn)
                                 ? path_crisp_box(rect_between(corners[0], corners[2]), 0)
                                 : path_polygon(corners, 4, 0);
        paint_stroke(painter, frame, line);
    }
    for (size_t i = 0; i < MIN(handles->count, 4); i++) {
        const double side = HANDLE_SIDE + 2 * handles->are_ends;
        paint_plate(painter, rect_around(corners[i], (Size){side, side}),
                    handles->are_ends ? side : 2, COLOR_WHITE, line.color);
    }
}

static void paint_frame_titles(const Editor *editor, DynPainter painter) {
    g_autoptr(Indexes) near = objects_in_view(editor);
    for (guint i = 0; i < near->len; i++) {
        const size_t index = INDEX_AT(near, i);
        const Rect box = frame_title_box(editor, index);
        if (rect_is_nowhere(box))
            continue;
        const bool is_selected = selection_has(editor, scene_node(editor->scene, index)->id);
        paint_text(
            painter, frame_title(editor, index),
            (TextStyle){.size = frame_title_style.size, .fit = TEXT_ELLIPSIS, .width = box.w},
            rect_origin(box), (Point){0},
            is_selected ? theme_light.accent_text : theme_light.muted);
    }
}

void editor_paint_marks(const Editor *editor, DynPainter painter) {
    if (editor->play)
        return;
    if (!editor->overlay) /* whose tags go where the titles do */
        paint_frame_titles(editor, painter);
    const GArray *selection = editor->selection;
    for (guint i = 0; selection->len > 1 && selection->len <= MAX_OUTLINES && i < selection->len;
         i++)
        paint_outline(editor, g_array_index(selection, Id, i), 1, painter);
    if (!host_interaction(editor->host)->edited) {
        const Handles handles = handles_of_selection(editor);
        paint_handles(&handles, painter);
    }
    if (!editor->overlay && !selection_has(editor, editor->hovered))
        paint_outline(editor, editor->hovered, 2, painter);
    if (editor->state.vtable->paint)
        editor->state.vtable->paint(editor->state.data, editor, painter);
}
