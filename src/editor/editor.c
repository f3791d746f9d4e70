#include "editor/editor.h"

#include "editor/exporting.h"
#include "editor/keymap.h"
#include "editor/picking.h"
#include "editor/selection.h"
#include "editor/style.h"
#include "editor/viewing.h"
#include "scene/query.h"
#include "trait/trace.h"

enum { NOTICE_MS = 2500, FRAME_MS = 16 };

/* A drag this near the window's edge scrolls, faster the further it goes. */
static const double SCROLL_MARGIN = 14, MAX_SCROLL_STEP = 28;
static const double WHEEL_PAN = 60, WHEEL_ZOOM = 1.15;

Editor *editor_new(DynClipboard clipboard, DynDialogs dialogs) {
    Editor *editor = g_new0(Editor, 1);
    editor->late_paste = (LatePaste){editor, .inner = clipboard};
    editor->clipboard = late_paste_clipboard(&editor->late_paste);
    editor->dialogs = dialogs;
    editor->view = (View){.scale = 1, .zoom = 1};
    editor->state = idle_state();
    editor_set_drawing(editor, drawing_new(), NULL);
    return editor;
}

static void close_drawing(Editor *editor) {
    if (!editor->drawing)
        return;
    editor_interrupt(editor);
    editor_set_playing(editor, false);
    keeping_discard(editor);
    watch_stop(editor);
    export_forget(editor);
    late_paste_forget(&editor->late_paste);
    host_free(editor->host);
    links_free(editor->links);
    history_finish(&editor->history);
    drawing_free(editor->drawing);
    selection_finish(editor);
    g_free(editor->path);
    g_free(editor->source);
}

void editor_free(Editor *editor) {
    editor_interrupt(editor);
    keeping_stop(editor);
    close_drawing(editor);
    banner_close(editor, BANNER_JOURNAL);
    g_free(editor->path_to_open);
    box_drop(&editor->state.any);
    style_forget(editor);
    laser_finish(&editor->laser);
    settings_finish(&editor->settings);
    g_free(editor->notice);
    g_free(editor);
}

void editor_set_drawing(Editor *editor, Drawing *drawing, const char *path) {
    char *absolute = path ? g_canonicalize_filename(path, NULL) : NULL;
    close_drawing(editor);
    editor->drawing = drawing;
    editor->scene = drawing->scene;
    editor->links = links_new(editor->scene);
    editor->generation++;
    editor->path = drawing->is_native ? absolute : NULL;
    editor->source = drawing->is_native ? NULL : absolute;
    editor->host = host_new(editor->scene, &editor->view, editor->clipboard, FOCUS_FOLLOWS_CLICKS);
    editor->tool = (Tool){.kind = TOOL_SELECT};
    editor->hovered = editor->inspected = 0;
    selection_set_one(editor, 0);
    editor->stays_fit = !drawing->has_view;
    if (drawing->has_view) {
        editor->view.origin = (Point){drawing->view.x, drawing->view.y};
        editor->view.zoom = drawing->view.zoom;
    } else if (editor->room.w > 0) {
        editor_fit(editor, RECT_NOWHERE, 1);
    }
}

void editor_begin(Editor *editor) {
    editor->selection_before = g_array_ref(editor->selection);
    editor->stays_fit = false;
    editor->keeping.has_earlier_edits = scene_has_edited(editor->scene);
    scene_begin(editor->scene);
}

void editor_commit(Editor *editor) {
    g_autoptr(GArray) before = g_steal_pointer(&editor->selection_before);
    Transaction *transaction = scene_commit(editor->scene);
    if (!transaction)
        return;
    history_push(&editor->history, transaction, before, editor->selection);
    banner_close(editor, BANNER_RECOVERED); /* or Discard would take this edit too */
}

void editor_cancel(Editor *editor) {
    scene_cancel(editor->scene);
    selection_take(editor, g_steal_pointer(&editor->selection_before));
}

void editor_interrupt(Editor *editor) {
    state_interrupt(editor->state.ref, editor);
    editor->state = state_become(editor->state, idle_state());
}

void editor_close_popover(Editor *editor) {
    editor->popover = POPOVER_NONE;
}

void editor_stop_finding(Editor *editor) {
    editor->is_finding = false;
}

void editor_play_from(Editor *editor, Id screen) {
    const size_t start = scene_find(editor->scene, screen);
    keeping_record(editor);
    editor->view_before_play = editor->view;
    editor->fit_before_play = editor->stays_fit;
    editor->play = play_new(editor->scene, editor->host,
                            start == SCENE_NONE ? selection_first(editor) : start);
    editor_show_screen(editor);
}

void editor_set_playing(Editor *editor, bool playing) {
    if (playing == (editor->play != NULL))
        return;
    editor->pinned = editor->hovered = 0;
    if (!playing) {
        g_clear_pointer(&editor->play, play_free);
        keeping_leave_play(editor);
        hotspots_finish(&editor->hotspots);
        editor->view.origin = editor->view_before_play.origin;
        editor->view.zoom = editor->view_before_play.zoom;
        editor->stays_fit = editor->fit_before_play;
        if (editor->stays_fit)
            editor_fit(editor, RECT_NOWHERE, 1);
        return;
    }
    editor_play_from(editor, 0);
}

void editor_show_screen(Editor *editor) {
    hotspots_finish(&editor->hotspots);
    if (play_screen(editor->play))
        editor_fit(editor, RECT_NOWHERE, 1);
}

void editor_notify(Editor *editor, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_free(editor->notice);
    editor->notice = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    editor->notice_ends = editor->now + NOTICE_MS;
}

void editor_clear_notice(Editor *editor) {
    g_clear_pointer(&editor->notice, g_free);
}

/* Zero unless a drag is at the edge. */
static Point edge_scroll_step(const Editor *editor) {
    if (!editor->state.vtable->is_drag || editor->is_panning)
        return (Point){0};
    const Point way = rect_way_into((Rect){editor->pointer.x, editor->pointer.y, 0, 0},
                                    rect_grown(rect_of_size(editor->view.size), -SCROLL_MARGIN));
    return (Point){clamp(way.x, -MAX_SCROLL_STEP, MAX_SCROLL_STEP),
                   clamp(way.y, -MAX_SCROLL_STEP, MAX_SCROLL_STEP)};
}

static bool is_edge_scrolling(const Editor *editor) {
    return point_distance(edge_scroll_step(editor), (Point){0}) > 0;
}

static void handle_wheel(Editor *editor, const InputEvent *event) {
    const Point turn = event->wheel;
    if (event->modifiers & MOD_CTRL)
        editor_zoom(editor, editor->view.zoom * pow(WHEEL_ZOOM, -turn.y), event->at);
    else
        editor_pan(
            editor,
            point_scale(event->modifiers & MOD_SHIFT ? (Point){turn.y, turn.x} : turn, -WHEEL_PAN));
}

static bool left_button_pans(const Editor *editor) {
    return editor->space_is_held || (!editor->play && editor->tool.kind == TOOL_HAND);
}

/* Panning is no tool state, since it can happen in the middle of any. */
static bool handle_panning(Editor *editor, const InputEvent *event, Point moved_by) {
    if (event->kind == INPUT_PRESS && !editor->is_panning &&
        (event->button == BUTTON_MIDDLE ||
         (event->button == BUTTON_LEFT && left_button_pans(editor)))) {
        editor->is_panning = true;
        editor->pan_button = event->button;
        return true;
    }
    if (!editor->is_panning || (event->kind != INPUT_MOVE && event->button != editor->pan_button))
        return false;
    if (event->kind == INPUT_MOVE)
        editor_pan(editor, moved_by);
    editor->is_panning = event->kind != INPUT_RELEASE;
    return true;
}

static bool send_to_play(Editor *editor, const InputEvent *event) {
    const Id screen = play_screen(editor->play);
    const bool handled = play_handle(editor->play, event);
    if (play_screen(editor->play) != screen)
        editor_show_screen(editor);
    else if (input_is_left(event, INPUT_PRESS) && !handled)
        hotspots_flash(&editor->hotspots, editor->scene, &editor->view, editor->now);
    return handled;
}

static void send_to_tool(Editor *editor, const InputEvent *event) {
    const BoxToolState state = {.any = box_take(&editor->state.any)};
    editor->state = state_handle(state, editor, event);
}

/* For when the pointer means something else, though it has not moved. */
static void repeat_pointer(Editor *editor) {
    if (!editor->play && (editor->pointer_is_inside || editor->state.vtable->is_drag))
        send_to_tool(editor, &(InputEvent){INPUT_MOVE, editor->now, editor->modifiers,
                                           .at = editor->pointer});
}

static Id inspected_at_pointer(const Editor *editor) {
    TRACE_TO(NULL); /* these calls are the overlay's own */
    return editor->overlay && editor->pointer_is_inside
               ? pick_for_inspection(editor, editor->pointer)
               : 0;
}

static void handle_pointer(Editor *editor, const InputEvent *event) {
    const Point moved_by = point_sub(event->at, editor->pointer);
    editor->pointer = event->at;
    editor->pointer_is_inside = event->kind != INPUT_LEAVE;
    if (handle_panning(editor, event, moved_by))
        return;
    const Id under = inspected_at_pointer(editor);
    if (under)
        editor->inspected = under;
    if (editor->play && editor->overlay && input_is_left(event, INPUT_PRESS) &&
        (event->modifiers & MOD_CTRL))
        editor->pinned = under == editor->pinned ? 0 : under;
    else if (editor->play && send_to_play(editor, event))
        return;
    else if (event->kind == INPUT_WHEEL)
        handle_wheel(editor, event);
    else if (!editor->play)
        send_to_tool(editor, event);
}

/* The view follows the caret. */
static bool send_to_label(Editor *editor, const InputEvent *event) {
    const bool handled = host_handle(editor->host, event).handled;
    const Rect caret = host_caret_rect(editor->host);
    const bool is_typed = event->kind == INPUT_TEXT || event->kind == INPUT_KEY;
    if (handled && is_typed && !rect_is_nowhere(caret))
        editor_pan(editor, rect_way_into(caret, editor->uncovered));
    return handled;
}

/* In Play a bare letter is no request, but a chord such as Ctrl+V is, and gets an answer. */
static void run_by_key(Editor *editor, const InputEvent *event) {
    const Command *command = command_for_key(event->key, event->modifiers);
    if (command && editor->play && (command->flags & IN_EDIT) && (event->modifiers & MOD_CTRL))
        editor_notify(editor, "Leave Play to use “%s”", command->title);
    command_run(command, editor);
}

static void handle_key(Editor *editor, const InputEvent *event) {
    if (event->kind == INPUT_KEY_UP && event->key == ' ')
        editor->space_is_held = false;
    /* In Edit the host gets keys only for a label, or Tab would bring a widget to life. */
    const bool is_typing = host_interaction(editor->host)->edited;
    if (editor->play ? send_to_play(editor, event) : is_typing && send_to_label(editor, event))
        return;
    /* Up and Down mean nothing in one line of text, but must not nudge it either. */
    if (is_typing && (event->key == KEY_UP || event->key == KEY_DOWN))
        return;
    if (input_is_key(event, ' ')) {
        editor->space_is_held = true;
    } else if (event->key == KEY_MODIFIER) {
        repeat_pointer(editor);
    } else if (event->kind == INPUT_KEY) {
        run_by_key(editor, event);
    }
}

void editor_handle(Editor *editor, const InputEvent *event) {
    const Rect area_before = view_area(&editor->view);
    editor->now = event->time_ms;
    if (editor->now >= editor->notice_ends)
        editor_clear_notice(editor);
    laser_fade(&editor->laser, editor->now);
    hotspots_fade(&editor->hotspots, editor->now);
    if (event->kind == INPUT_TICK) {
        keeping_tick(editor);
        late_paste_tick(&editor->late_paste);
        watch_tick(editor);
    } else {
        editor->modifiers = event->modifiers;
    }
    if (input_is_pointer(event))
        handle_pointer(editor, event);
    else
        handle_key(editor, event);
    const bool scrolls = is_edge_scrolling(editor) && editor->now >= editor->scrolled_at + FRAME_MS;
    if (scrolls) {
        editor->scrolled_at = editor->now;
        editor_pan(editor, edge_scroll_step(editor));
    }
    const bool drags_elsewhere =
        editor->state.vtable->is_drag && !rect_equal(area_before, view_area(&editor->view));
    if (drags_elsewhere || event->kind == INPUT_WHEEL)
        repeat_pointer(editor);
}

int64_t editor_next_tick(const Editor *editor) {
    if (laser_is_lit(&editor->laser) || editor->hotspots.boxes || is_edge_scrolling(editor))
        return editor->now + FRAME_MS;
    const int64_t times[] = {host_next_tick(editor->host), keeping_next_tick(editor),
                             late_paste_next_tick(&editor->late_paste), watch_next_tick(editor)};
    int64_t next = editor->notice ? editor->notice_ends : TIME_NEVER;
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        next = MIN(next, times[i]);
    return next;
}

bool editor_has_pointer(const Editor *editor) {
    return editor->is_panning || host_has_pointer(editor->host) || editor->state.vtable->is_drag;
}

bool editor_is_busy(const Editor *editor) {
    return editor->open_questions > 0 || editor->is_under_dialog || editor_has_pointer(editor);
}

void editor_set_under_dialog(Editor *editor, bool is_under_dialog) {
    editor->is_under_dialog = is_under_dialog;
}

CursorKind editor_cursor(const Editor *editor) {
    if (editor->is_panning || left_button_pans(editor))
        return CURSOR_MOVE;
    if (editor->play)
        return host_cursor(editor->host);
    return editor->state.vtable->cursor ? editor->state.vtable->cursor(editor->state.data, editor)
                                        : CURSOR_ARROW;
}

static size_t pinned_index(const Editor *editor) {
    return editor->play ? scene_find(editor->scene, editor->pinned) : selection_first(editor);
}

bool editor_is_pinned(const Editor *editor) {
    return pinned_index(editor) != SCENE_NONE;
}

size_t editor_inspected(const Editor *editor) {
    return editor_is_pinned(editor) ? pinned_index(editor)
                                    : scene_find(editor->scene, editor->inspected);
}
