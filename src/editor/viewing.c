#include "editor/viewing.h"

#include "editor/playing.h"
#include "editor/selection.h"
#include "editor/tools/picking.h"
#include "scene/query.h"

Transform object_to_screen(const Editor *editor, size_t index) {
    return transform_then(scene_transform(editor->scene, index),
                          view_to_screen(&editor->viewport.view));
}

Rect footprint_on_screen(const Editor *editor, size_t index) {
    return transform_rect(view_to_screen(&editor->viewport.view),
                          scene_footprint(editor->scene, index));
}

void editor_pan(Editor *editor, Point by) {
    if (screen_is_held(editor))
        return;
    editor->viewport.stays_fit &= is_playing_a_screen(editor);
    view_pan(&editor->viewport.view, by);
    screen_keep_in_room(editor);
}

void editor_reveal(Editor *editor, Rect area) {
    editor_pan(editor, rect_way_into(transform_rect(view_to_screen(&editor->viewport.view), area),
                                     editor->viewport.uncovered));
}

/* How far frames' titles, which keep their size at any zoom, stick out above the room. */
static double title_overhang(const Editor *editor, Rect content, Rect room) {
    const Rect shown = transform_rect(view_to_screen(&editor->viewport.view), content);
    if (editor->play || shown.y - room.y >= FRAME_TITLE_HEIGHT)
        return 0;
    g_autoptr(Indexes) near = scene_query_frames(editor->scene, content);
    double overhang = 0;
    for (guint i = 0; i < near->len; i++) {
        const Rect title = frame_title_box(editor, INDEX_AT(near, i));
        if (!rect_is_nowhere(title))
            overhang = MAX(overhang, room.y - title.y);
    }
    return overhang;
}

void editor_fit(Editor *editor, Rect content, double max_zoom) {
    const bool fits_all = rect_is_nowhere(content);
    if (is_playing_a_screen(editor)) {
        editor->viewport.stays_fit = true;
        screen_fit(editor);
        return;
    }
    const Rect area = fits_all ? scene_content_bounds(editor->scene) : content;
    const Rect room = fits_all ? editor->viewport.room : editor->viewport.uncovered;
    editor->viewport.stays_fit = fits_all && max_zoom == 1;
    view_fit(&editor->viewport.view, area, room, max_zoom);
    if (!rect_is_nowhere(area) && title_overhang(editor, area, room) > 0)
        view_fit(&editor->viewport.view, area,
                 (Rect){room.x, room.y + FRAME_TITLE_HEIGHT, room.w, room.h - FRAME_TITLE_HEIGHT},
                 max_zoom);
}

void editor_zoom(Editor *editor, double zoom, Point on_screen) {
    editor->viewport.stays_fit = false;
    view_zoom_at(&editor->viewport.view, zoom, on_screen);
    screen_keep_in_room(editor);
}

/* So that a panel which opens does not hide what is being worked on. */
static void keep_selection_in_sight(Editor *editor, Rect room_before) {
    if (editor->play || editor->selection->len == 0 || editor_has_pointer(editor))
        return;
    const Rect area = selection_bounds(editor);
    const Point middle = transform_point(view_to_screen(&editor->viewport.view), rect_center(area));
    if (rect_contains(room_before, middle) && !rect_contains(editor->viewport.room, middle))
        editor_reveal(editor, area);
}

void editor_set_window(Editor *editor, Size size, double scale, Rect room, Rect uncovered) {
    const Rect before = editor->viewport.room;
    editor->viewport.view.size = size;
    editor->viewport.view.scale = scale;
    editor->viewport.room = room;
    editor->viewport.uncovered = uncovered;
    if (rect_equal(room, before))
        return;
    if (before.h <= 0 && is_playing_a_screen(editor)) /* Play began before there was a window */
        screen_show_top(editor);
    else if (editor->viewport.stays_fit)
        editor_fit(editor, RECT_NOWHERE, 1);
    else
        keep_selection_in_sight(editor, before);
    screen_keep_in_room(editor);
}
