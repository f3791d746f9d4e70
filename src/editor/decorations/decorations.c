#include "editor/decorations/decorations.h"

#include "editor/decorations/link_arrows.h"
#include "editor/decorations/port_dots.h"
#include "editor/images/markup.h"
#include "editor/selection.h"
#include "editor/tools/handles.h"
#include "editor/tools/picking.h"

#include "editor/viewing.h"
#include "scene/connectors/connectors.h"
#include "scene/query.h"

/* More than this many selected objects are shown only by the frame around them all. */
enum { MAX_OUTLINES = 300 };

static void paint_outline(const Editor *editor, Id id, Stroke stroke, DynPainter painter) {
    const size_t index = scene_find(editor->scene, id);
    if (index == SCENE_NONE)
        return;
    g_auto(Path) outline = scene_outline(editor->scene, index);
    g_auto(Path) on_screen = path_transformed(&outline, view_to_screen(&editor->viewport.view));
    paint_stroke(painter, on_screen, stroke);
}

void paint_glow(const Editor *editor, Id id, DynPainter painter) {
    paint_outline(editor, id,
                  (Stroke){.color = color_faded(theme_document.accent, 0.3), .width = 8}, painter);
}

void paint_attachments(const Editor *editor, Id connector, DynPainter painter) {
    const size_t index = scene_find(editor->scene, connector);
    if (index == SCENE_NONE || !object_is_connector(scene_object(editor->scene, index)))
        return;
    for (ConnectorEnd end = END_FROM; end <= END_TO; end++)
        paint_glow(editor, object_end_target(scene_object(editor->scene, index), end), painter);
    paint_end_port_dots(editor, index, painter);
}

/* Around one of several that are selected, clear of its own strokes. */
static void paint_member(const Editor *editor, size_t index, DynPainter painter) {
    if (index == SCENE_NONE)
        return;
    const Rect box = footprint_on_screen(editor, index);
    paint_stroke(painter, path_crisp_box(rect_grown(box, 4), 0),
                 (Stroke){.color = color_faded(theme_document.accent, 0.55), .width = 1});
}

static void paint_link_handle(const Handle *handle, DynPainter painter) {
    paint_plate(painter, rect_around(handle->from, (Size){18, 18}), 9, theme_document.accent,
                COLOR_WHITE);
    paint_icon(painter, "M6.5 10 H13 M10.5 7.3 L13.2 10 L10.5 12.7", handle->from, COLOR_WHITE);
}

static void paint_handle(const Handle *handle, DynPainter painter) {
    const Color accent = theme_document.accent;
    const double side = handle->kind == HANDLE_POINT || handle->kind == HANDLE_ROTATE ? 10 : 8;
    if (handle->kind == HANDLE_LEG)
        paint_plate(painter, rect_grown(rect_between(handle->from, handle->to), 3.5), 3.5,
                    COLOR_WHITE, accent);
    else if (handle->kind != HANDLE_SIDE && handle->kind != HANDLE_LABEL)
        paint_plate(painter, rect_around(handle->from, (Size){side, side}),
                    handle->kind == HANDLE_CORNER ? 2 : side,
                    handle->kind == HANDLE_NEW_POINT ? color_mix(accent, COLOR_WHITE, 0.5)
                                                     : COLOR_WHITE,
                    accent);
}

static void paint_selection(const Editor *editor, DynPainter painter) {
    const Handles handles = handles_of_selection(editor);
    const bool is_locked = handles.count == 0;
    if (handles.has_frame) {
        g_auto(Path) frame =
            handles.angle == 0
                ? path_crisp_box(rect_between(handles.corners[0], handles.corners[2]), 0)
                : path_polygon(handles.corners, 4, 0);
        paint_stroke(painter, frame,
                     is_locked ? (Stroke){theme_document.muted, 1, DASH_DASHED}
                               : (Stroke){theme_document.accent, 1, DASH_SOLID});
    }
    for (size_t i = handles.count; i-- > 0;)
        (handles.at[i].kind == HANDLE_LINK ? paint_link_handle : paint_handle)(&handles.at[i],
                                                                               painter);
}

static void paint_frame_titles(const Editor *editor, DynPainter painter) {
    g_autoptr(Indexes) near = scene_query_frames(
        editor->scene, rect_grown(view_area(&editor->viewport.view),
                                  FRAME_TITLE_HEIGHT / editor->viewport.view.zoom));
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
            is_selected ? theme_document.accent_text : theme_document.muted);
    }
}

/* A band around the window says that this is Play, whatever the drawing looks like. */
static void paint_play_marks(const Editor *editor, DynPainter painter) {
    static const double BAND = 4;
    const Size window = editor->viewport.view.size;
    const Rect sides[] = {{0, 0, window.w, BAND},
                          {0, window.h - BAND, window.w, BAND},
                          {0, 0, BAND, window.h},
                          {window.w - BAND, 0, BAND, window.h}};
    hotspots_paint(&editor->hotspots, &editor->viewport.view, editor->input.now, painter);
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        paint_fill(painter, path_crisp_box(sides[i], 0), theme_document.accent);
}

void editor_paint_decorations(const Editor *editor, DynPainter painter) {
    if (editor->play) {
        paint_play_marks(editor, painter);
        return;
    }
    if (!editor->inspector.is_open) { /* whose tags go where these do */
        paint_frame_titles(editor, painter);
        paint_links(editor, painter);
    }
    const GArray *selection = editor->selection;
    for (guint i = 0; selection->len > 1 && selection->len <= MAX_OUTLINES && i < selection->len;
         i++)
        paint_member(editor, scene_find(editor->scene, g_array_index(selection, Id, i)), painter);
    if (!editor->inspector.is_open && !selection_has(editor, editor->hovered))
        paint_outline(editor, editor->hovered, (Stroke){.color = theme_document.accent, .width = 2},
                      painter);
    if (editor->state.vtable->paint)
        editor->state.vtable->paint(editor->state.data, editor, painter);
    if (!host_interaction(editor->host)->edited && !editor_is_cropping(editor))
        paint_selection(editor, painter);
    paint_idle_port_dots(editor, painter);
    laser_paint(&editor->laser, &editor->viewport.view, editor->input.now, painter);
}
