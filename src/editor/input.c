/* Where each event goes: to panning, to Play, to a label, to the tool or to a command. */
#include "editor/commands/keymap.h"
#include "editor/cueing.h"
#include "editor/editor.h"
#include "editor/playing.h"
#include "editor/selection.h"
#include "editor/tools/picking.h"
#include "editor/viewing.h"
#include "trait/trace.h"

enum { FRAME_MS = 16, NOTICE_MS = 2500 };

/* A drag this near the window's edge scrolls, faster the further it goes. */
static const double SCROLL_MARGIN = 14, MAX_SCROLL_STEP = 28;
static const double WHEEL_PAN = 60, WHEEL_ZOOM = 1.15;

/* Zero unless a drag is at the edge. */
static Point edge_scroll_step(const Editor *editor) {
    if (!editor_is_dragging(editor) || editor->viewport.is_panning)
        return (Point){0};
    const Point way =
        rect_way_into((Rect){editor->input.pointer.x, editor->input.pointer.y, 0, 0},
                      rect_grown(rect_of_size(editor->viewport.view.size), -SCROLL_MARGIN));
    return (Point){clamp(way.x, -MAX_SCROLL_STEP, MAX_SCROLL_STEP),
                   clamp(way.y, -MAX_SCROLL_STEP, MAX_SCROLL_STEP)};
}

static bool is_edge_scrolling(const Editor *editor) {
    return point_distance(edge_scroll_step(editor), (Point){0}) > 0;
}

static void handle_wheel(Editor *editor, const InputEvent *event) {
    const Point turn = event->wheel;
    if (event->modifiers & MOD_CTRL)
        editor_zoom(editor, editor->viewport.view.zoom * pow(WHEEL_ZOOM, -turn.y), event->at);
    else
        editor_pan(
            editor,
            point_scale(event->modifiers & MOD_SHIFT ? (Point){turn.y, turn.x} : turn, -WHEEL_PAN));
}

static bool left_button_pans(const Editor *editor) {
    return editor->input.space_is_held || (!editor->play && editor->tool.kind == TOOL_HAND);
}

/* Panning is no tool state, since it can happen in the middle of any. */
static bool handle_panning(Editor *editor, const InputEvent *event, Point moved_by) {
    if (event->kind == INPUT_PRESS && !editor->viewport.is_panning &&
        (event->button == BUTTON_MIDDLE ||
         (event->button == BUTTON_LEFT && left_button_pans(editor)))) {
        editor->viewport.is_panning = true;
        editor->viewport.pan_button = event->button;
        return true;
    }
    if (!editor->viewport.is_panning ||
        (event->kind != INPUT_MOVE && event->button != editor->viewport.pan_button))
        return false;
    if (event->kind == INPUT_MOVE)
        editor_pan(editor, moved_by);
    editor->viewport.is_panning = event->kind != INPUT_RELEASE;
    return true;
}

static void send_to_tool(Editor *editor, const InputEvent *event) {
    const BoxToolState state = {.any = box_take(&editor->state.any)};
    editor->state = state_handle(state, editor, event);
}

/* For when the pointer means something else, though it has not moved. */
static void repeat_pointer(Editor *editor) {
    if (!editor->play && (editor->input.pointer_is_inside || editor_is_dragging(editor)))
        send_to_tool(editor, &(InputEvent){INPUT_MOVE, editor->input.now, editor->input.modifiers,
                                           .at = editor->input.pointer});
}

static Id inspected_at_pointer(const Editor *editor) {
    TRACE_TO(NULL); /* these calls are the overlay's own */
    return editor->inspector.is_open && editor->input.pointer_is_inside
               ? pick_for_inspection(editor, editor->input.pointer)
               : 0;
}

static void handle_pointer(Editor *editor, const InputEvent *event) {
    const Point moved_by = point_sub(event->at, editor->input.pointer);
    editor->input.pointer = event->at;
    editor->input.pointer_is_inside = event->kind != INPUT_LEAVE;
    if (handle_panning(editor, event, moved_by))
        return;
    const Id under = inspected_at_pointer(editor);
    if (under)
        editor->inspector.inspected = under;
    if (editor->play && editor->inspector.is_open && input_is_left(event, INPUT_PRESS) &&
        (event->modifiers & MOD_CTRL))
        editor->inspector.pinned = under == editor->inspector.pinned ? 0 : under;
    else if (editor->play && send_to_play(editor, event))
        return;
    else if (event->kind == INPUT_WHEEL)
        handle_wheel(editor, event);
    else if (!editor->play)
        send_to_tool(editor, event);
}

/* The property panel moves away from a selection that it would hide. */
static Rect room_for_caret(const Editor *editor) {
    const Viewport *viewport = &editor->viewport;
    const size_t only = selection_only(editor);
    const bool has_made_way =
        only != SCENE_NONE && footprint_on_screen(editor, only).w < viewport->uncovered.w / 2;
    return has_made_way ? viewport->room : viewport->uncovered;
}

/* The view follows the caret. */
static bool send_to_label(Editor *editor, const InputEvent *event) {
    const bool handled = host_handle(editor->host, event).handled;
    const Rect caret = host_caret_rect(editor->host);
    const bool is_typed = event->kind == INPUT_TEXT || event->kind == INPUT_KEY;
    if (handled && is_typed && !rect_is_nowhere(caret))
        editor_pan(editor, rect_way_into(caret, room_for_caret(editor)));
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
        editor->input.space_is_held = false;
    /* In Edit the host gets keys only for a label, or Tab would bring a widget to life. */
    const bool is_typing = host_interaction(editor->host)->edited;
    if (editor->play ? send_to_play(editor, event) : is_typing && send_to_label(editor, event))
        return;
    /* These mean nothing in one line of text, but must not nudge or leave it either. */
    if (is_typing && (event->key == KEY_UP || event->key == KEY_DOWN || event->key == KEY_PAGE_UP ||
                      event->key == KEY_PAGE_DOWN))
        return;
    if (input_is_key(event, ' ')) {
        editor->input.space_is_held = true;
    } else if (event->key == KEY_MODIFIER) {
        repeat_pointer(editor);
    } else if (editor->state.vtable->takes_keys &&
               (input_is_key(event, KEY_ENTER) || input_is_key(event, KEY_BACKSPACE))) {
        send_to_tool(editor, event);
    } else if (event->kind == INPUT_KEY) {
        run_by_key(editor, event);
    }
}

void editor_handle(Editor *editor, const InputEvent *event) {
    const Rect area_before = view_area(&editor->viewport.view);
    editor->input.now = event->time_ms;
    if (editor->interface.notice_ends == 0)
        editor->interface.notice_ends = editor->input.now + NOTICE_MS;
    if (editor->input.now >= editor->interface.notice_ends)
        editor_clear_notice(editor);
    laser_fade(&editor->laser, editor->input.now);
    hotspots_fade(&editor->hotspots, editor->input.now);
    if (event->kind == INPUT_TICK) {
        autosave_tick(editor);
        late_paste_tick(&editor->late_paste);
        watch_tick(editor);
    } else {
        editor->input.modifiers = event->modifiers;
    }
    if (input_is_pointer(event))
        handle_pointer(editor, event);
    else
        handle_key(editor, event);
    const bool scrolls =
        is_edge_scrolling(editor) && editor->input.now >= editor->viewport.scrolled_at + FRAME_MS;
    if (scrolls) {
        editor->viewport.scrolled_at = editor->input.now;
        editor_pan(editor, edge_scroll_step(editor));
    }
    const bool drags_elsewhere =
        editor_is_dragging(editor) && !rect_equal(area_before, view_area(&editor->viewport.view));
    if (drags_elsewhere || event->kind == INPUT_WHEEL)
        repeat_pointer(editor);
}

int64_t editor_next_tick(const Editor *editor) {
    if (laser_is_lit(&editor->laser) || editor->hotspots.boxes || screen_is_fading(editor) ||
        is_edge_scrolling(editor))
        return editor->input.now + FRAME_MS;
    const int64_t times[] = {host_next_tick(editor->host), autosave_next_tick(editor),
                             late_paste_next_tick(&editor->late_paste), watch_next_tick(editor)};
    int64_t next = editor->interface.notice
                       ? MAX(editor->interface.notice_ends, editor->input.now + 1)
                       : TIME_NEVER;
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        next = MIN(next, times[i]);
    return next;
}

CursorKind editor_cursor(const Editor *editor) {
    if (editor->viewport.is_panning || left_button_pans(editor))
        return CURSOR_MOVE;
    if (editor->play)
        return host_cursor(editor->host);
    return editor->state.vtable->cursor ? editor->state.vtable->cursor(editor->state.data, editor)
                                        : CURSOR_ARROW;
}
