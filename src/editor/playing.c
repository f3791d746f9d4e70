#include "editor/playing.h"

#include "editor/cueing.h"
#include "editor/edits/conditions.h"
#include "editor/viewing.h"
#include "interact/cues.h"
#include "scene/query.h"

enum { FADE_MS = 140, LINE_STEP = 48 };

/* A screen is shrunk by this much at most to spare it from scrolling. */
static const double LEAST_SHRINKING = 0.8;

bool is_playing_a_screen(const Editor *editor) {
    return editor->play && play_screen(editor->play);
}

static Rect box_of(const Editor *editor, Id id) {
    return scene_footprint(editor->scene, scene_find(editor->scene, id));
}

static Rect on_screen(const Editor *editor, Id id) {
    return transform_rect(view_to_screen(&editor->viewport.view), box_of(editor, id));
}

static bool is_scrolled(const Editor *editor) {
    return is_playing_a_screen(editor) &&
           on_screen(editor, play_screen(editor->play)).h > editor->viewport.room.h + 1;
}

/* How far a span must move to lie in the middle of the room, or else to leave none of it empty. */
static double correction(double start, double length, double low, double room) {
    return length <= room + 1 ? low + (room - length) / 2 - start
                              : clamp(0, low + room - start - length, low - start);
}

void screen_keep_in_room(Editor *editor) {
    if (!is_playing_a_screen(editor))
        return;
    View *view = &editor->viewport.view;
    const Rect room = editor->viewport.room, screen = on_screen(editor, play_screen(editor->play));
    view_pan(view, (Point){correction(screen.x, screen.w, room.x, room.w),
                           correction(screen.y, screen.h, room.y, room.h)});
    play_set_view(editor->play, is_scrolled(editor)
                                    ? transform_rect(transform_inverse(view_to_screen(view)), room)
                                    : RECT_NOWHERE);
}

void screen_fit(Editor *editor) {
    View *view = &editor->viewport.view;
    const size_t index = scene_find(editor->scene, play_screen(editor->play));
    const Rect room = editor->viewport.room, screen = scene_footprint(editor->scene, index);
    const double top = view_to_document(view, rect_origin(room)).y;
    view_fit(view, screen, room, 1);
    const double by_width = clamp(room.w / MAX(screen.w, 1), ZOOM_MIN, 1);
    /* A lesson points at the panel beside it, and is meant to be seen whole. */
    if (view->zoom < LEAST_SHRINKING * by_width &&
        first_inspect_cue(editor->scene, index) == SCENE_NONE) {
        view->zoom = by_width;
        view->origin.y = top - room.y / by_width;
    }
    screen_keep_in_room(editor);
}

void screen_show_top(Editor *editor) {
    editor->viewport.view.origin.y = -2 * COORDINATE_LIMIT;
    editor_fit(editor, RECT_NOWHERE, 1);
}

bool screen_is_held(const Editor *editor) {
    const Id dialog = editor->play ? play_dialog(editor->play) : 0;
    return dialog && on_screen(editor, dialog).h < editor->viewport.room.h;
}

static bool scroll_by_key(Editor *editor, const InputEvent *event) {
    const double page = 0.85 * editor->viewport.room.h;
    const struct {
        uint32_t key;
        double by;
    } ways[] = {{KEY_DOWN, LINE_STEP}, {KEY_UP, -LINE_STEP},        {KEY_PAGE_DOWN, page},
                {KEY_PAGE_UP, -page},  {KEY_END, COORDINATE_LIMIT}, {KEY_HOME, -COORDINATE_LIMIT}};
    for (size_t i = 0; i < G_N_ELEMENTS(ways) && !event->modifiers; i++) {
        if (!input_is_key(event, ways[i].key))
            continue;
        if (!play_scroll(editor->play, ways[i].by / editor->viewport.view.zoom))
            editor_pan(editor, (Point){0, -ways[i].by});
        return true;
    }
    return false;
}

static void tell_what_stopped(Editor *editor) {
    const GArray *outcomes = play_outcomes(editor->play);
    g_autofree char *condition = condition_words(&g_array_index(outcomes, StepOutcome, 0).step);
    editor_notify(editor, "No step ran. It needs: %s", condition);
}

static void follow_play(Editor *editor) {
    const Rect wanted = play_take_wanted(editor->play);
    screen_keep_in_room(editor);
    if (!rect_is_nowhere(wanted) && is_scrolled(editor))
        editor_pan(
            editor,
            (Point){0, rect_way_into(transform_rect(view_to_screen(&editor->viewport.view), wanted),
                                     editor->viewport.room)
                           .y});
}

static bool is_on_desk(const Editor *editor, const InputEvent *event) {
    const Rect room = editor->viewport.room;
    return input_is_pointer(event) && event->kind != INPUT_WHEEL &&
           !host_has_pointer(editor->host) &&
           (event->at.y < room.y || event->at.y > room.y + room.h) && is_scrolled(editor);
}

bool send_to_play(Editor *editor, const InputEvent *event) {
    Play *play = editor->play;
    const Id screen = play_screen(play), dialog = play_dialog(play);
    const uint32_t version = scene_version(editor->scene);
    InputEvent sent = *event;
    sent.kind = is_on_desk(editor, event) ? INPUT_LEAVE : event->kind;
    const HostReport report =
        play_handle(play, &sent, view_to_document(&editor->viewport.view, event->at));
    if (play_screen(play) != screen) {
        editor_show_screen(editor);
        editor->viewport.fade_ends = editor->input.now + FADE_MS;
        return report.handled;
    }
    if (play_dialog(play) && play_dialog(play) != dialog)
        editor->viewport.fade_ends = editor->input.now + FADE_MS;
    if (scene_version(editor->scene) != version || input_is_key(event, KEY_TAB))
        follow_play(editor);
    if (play_was_stopped(play) && !report.changed)
        tell_what_stopped(editor);
    if (report.activated)
        cue_activation(editor, report.activated);
    else if (input_is_left(event, INPUT_PRESS) && !report.handled)
        hotspots_flash(&editor->hotspots, editor->scene, &editor->viewport.view, editor->input.now);
    return report.handled || (is_playing_a_screen(editor) && scroll_by_key(editor, event));
}

bool screen_is_fading(const Editor *editor) {
    return editor->settings.animates && is_playing_a_screen(editor) &&
           editor->input.now < editor->viewport.fade_ends;
}

void screen_paint_surround(const Editor *editor, Color desk, DynPainter painter) {
    if (!is_playing_a_screen(editor))
        return;
    const Id dialog = play_dialog(editor->play);
    const Rect room = editor->viewport.room, screen = on_screen(editor, play_screen(editor->play));
    const Size window = editor->viewport.view.size;
    if (screen_is_fading(editor))
        paint_fill(
            painter, path_crisp_box(dialog ? on_screen(editor, dialog) : screen, 0),
            color_faded(desk,
                        0.7 * (double)(editor->viewport.fade_ends - editor->input.now) / FADE_MS));
    if (!is_scrolled(editor))
        return;
    paint_fill(painter, path_crisp_box((Rect){0, 0, window.w, room.y}, 0), desk);
    paint_fill(painter, path_crisp_box((Rect){0, room.y + room.h, window.w, window.h}, 0), desk);
    const double length = MAX(room.h * room.h / screen.h, 24),
                 along = (room.y - screen.y) / (screen.h - room.h);
    paint_fill(painter,
               path_crisp_box((Rect){MIN(screen.x + screen.w, room.x + room.w) + 6,
                                     room.y + along * (room.h - length), 5, length},
                              2.5),
               color_faded(theme_light.muted, 0.5));
}
