#include "editor/editor.h"

#include "editor/blocking_task.h"
#include "editor/cueing.h"
#include "editor/edits/style.h"
#include "editor/files/exporting.h"
#include "editor/playing.h"
#include "editor/selection.h"
#include "scene/query.h"
#include "scene/resolve.h"

Editor *editor_new(DynClipboard clipboard, DynDialogs dialogs) {
    Editor *editor = g_new0(Editor, 1);
    editor->late_paste = (LatePaste){editor, .inner = clipboard};
    editor->clipboard = late_paste_clipboard(&editor->late_paste);
    editor->dialogs = dialogs;
    editor->settings.snap = true;
    editor->viewport.view = (View){.scale = 1, .zoom = 1};
    editor->state = idle_state();
    editor_set_drawing(editor, drawing_new(), NULL);
    return editor;
}

static void close_drawing(Editor *editor) {
    if (!editor->document.drawing)
        return;
    editor_interrupt(editor);
    editor_set_playing(editor, false);
    autosave_discard(editor);
    watch_stop(editor);
    export_forget(editor);
    late_paste_forget(&editor->late_paste);
    host_free(editor->host);
    links_free(editor->document.links);
    history_finish(&editor->document.history);
    drawing_free(editor->document.drawing);
    selection_finish(editor);
    g_free(editor->document.path);
    g_free(editor->document.source);
}

void editor_free(Editor *editor) {
    editor_interrupt(editor);
    autosave_stop(editor);
    close_drawing(editor);
    for (BannerTopic topic = 0; topic < BANNER_TOPICS; topic++)
        banner_close(editor, topic);
    g_free(editor->document.path_to_open);
    box_drop(&editor->state.any);
    style_forget(editor);
    laser_finish(&editor->laser);
    settings_finish(&editor->settings);
    g_free(editor->interface.notice);
    g_clear_pointer(&editor->interface.components, g_ptr_array_unref);
    g_free(editor);
}

void editor_set_drawing(Editor *editor, Drawing *drawing, const char *path) {
    char *absolute = path ? g_canonicalize_filename(path, NULL) : NULL;
    close_drawing(editor);
    editor->document.drawing = drawing;
    editor->scene = drawing->scene;
    editor->document.links = links_new(editor->scene);
    editor->document.generation++;
    editor->document.path = drawing->is_native ? absolute : NULL;
    editor->document.source = drawing->is_native ? NULL : absolute;
    editor->host =
        host_new(editor->scene, &editor->viewport.view, editor->clipboard, FOCUS_FOLLOWS_CLICKS);
    editor->tool = (Tool){.kind = TOOL_SELECT};
    editor->hovered = editor->inspector.inspected = 0;
    selection_set_one(editor, 0);
    editor->viewport.stays_fit = !drawing->has_view;
    if (drawing->has_view) {
        editor->viewport.view.origin = (Point){drawing->view.x, drawing->view.y};
        editor->viewport.view.zoom = drawing->view.zoom;
    } else if (editor->viewport.room.w > 0) {
        editor_fit(editor, RECT_NOWHERE, 1);
    }
}

/* With fewer objects, in the scene or for undo to bring back, no edit is long enough for a bar. */
static bool is_large(const Editor *editor) {
    enum { CROWD = 10000 };
    return scene_count(editor->scene) > CROWD ||
           editor->document.history.weight > CROWD * sizeof(Entry);
}

static void resolve_and_settle(void *scene) {
    scene_resolve(scene);
    scene_settle(scene);
}

/* A large drawing is also settled, which the next frame would otherwise do with no bar. */
static void catch_up(Editor *editor) {
    if (is_large(editor))
        blocking_task_run("Updating the drawing", resolve_and_settle, editor->scene);
    else
        scene_resolve(editor->scene);
}

void editor_work(Editor *editor, const char *title, void (*work)(void *data), void *data) {
    if (is_large(editor))
        blocking_task_run(title, work, data);
    else
        work(data);
    catch_up(editor);
}

void editor_edit(Editor *editor, const char *title, void (*work)(void *data), void *data) {
    editor_begin(editor);
    bool is_done = true;
    if (is_large(editor))
        is_done = blocking_task_try(title, work, data);
    else
        work(data);
    editor_conclude(editor, is_done);
}

void editor_begin(Editor *editor) {
    const GArray *annotations = selection_annotations(editor); /* before anything has moved */
    editor->selection_before = g_array_ref(editor->selection);
    editor->viewport.stays_fit = false;
    editor->document.autosave.has_earlier_edits = scene_has_edited(editor->scene);
    scene_begin(editor->scene);
    scene_tie_annotations(editor->scene, annotations);
}

void editor_commit(Editor *editor) {
    catch_up(editor);
    const char *fault = scene_restructure(editor->scene);
    if (fault) {
        editor_cancel(editor);
        editor_notify(editor, "Nothing was changed: %s", fault);
        return;
    }
    editor->document.autosave.holds_draft = false;
    if (editor->document.is_rehearsing) {
        autosave_record(editor);
        editor_cancel(editor);
        editor->document.autosave.holds_draft = true;
        return;
    }
    g_autoptr(GArray) before = g_steal_pointer(&editor->selection_before);
    Transaction *transaction = scene_commit(editor->scene);
    if (!transaction)
        return;
    history_push(&editor->document.history, transaction, before, editor->selection);
    banner_close(editor, BANNER_RECOVERED); /* or Discard would take this edit too */
}

void editor_cancel(Editor *editor) {
    scene_cancel(editor->scene);
    selection_take(editor, g_steal_pointer(&editor->selection_before));
}

void editor_conclude(Editor *editor, bool is_done) {
    if (is_done) {
        editor_commit(editor);
        return;
    }
    editor_cancel(editor);
    editor_notify(editor, "Stopped. Nothing was changed");
}

void editor_drop_draft(Editor *editor) {
    editor->document.autosave.holds_draft = false;
}

void editor_set_rehearsing(Editor *editor, bool is_rehearsing) {
    if (is_rehearsing)
        editor_drop_draft(editor);
    editor->document.is_rehearsing = is_rehearsing;
}

bool editor_is_mid_edit(const Editor *editor) {
    return editor->selection_before != NULL;
}

void editor_interrupt(Editor *editor) {
    state_interrupt(editor->state.ref, editor);
    editor->state = state_become(editor->state, idle_state());
}

void editor_close_popover(Editor *editor) {
    editor->interface.popover = POPOVER_NONE;
}

void editor_stop_finding(Editor *editor) {
    editor->interface.is_finding = false;
}

void editor_stop_choosing_background(Editor *editor) {
    editor->interface.is_choosing_background = false;
}

void editor_set_time(Editor *editor, int64_t now) {
    editor->input.now = now;
}

void editor_play_from(Editor *editor, Id screen) {
    const size_t start = scene_find(editor->scene, screen);
    autosave_record(editor);
    editor->viewport.view_before_play = editor->viewport.view;
    editor->viewport.fit_before_play = editor->viewport.stays_fit;
    editor->play = play_new(editor->scene, editor->host,
                            start == SCENE_NONE ? selection_first(editor) : start);
    editor_show_screen(editor);
}

void editor_set_playing(Editor *editor, bool playing) {
    if (playing == (editor->play != NULL))
        return;
    editor->inspector.pinned = editor->hovered = 0;
    if (!playing) {
        g_clear_pointer(&editor->play, play_free);
        autosave_leave_play(editor);
        hotspots_finish(&editor->hotspots);
        editor->viewport.view.origin = editor->viewport.view_before_play.origin;
        editor->viewport.view.zoom = editor->viewport.view_before_play.zoom;
        editor->viewport.stays_fit = editor->viewport.fit_before_play;
        if (editor->viewport.stays_fit)
            editor_fit(editor, RECT_NOWHERE, 1);
        return;
    }
    editor_play_from(editor, 0);
}

void editor_show_screen(Editor *editor) {
    hotspots_finish(&editor->hotspots);
    cue_arrival(editor);
    if (!play_screen(editor->play))
        return;
    screen_show_top(editor);
}

void editor_notify(Editor *editor, const char *format, ...) {
    if (editor->document.is_rehearsing)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_free(editor->interface.notice);
    editor->interface.notice = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    editor->interface.notice_ends = 0;
}

void editor_clear_notice(Editor *editor) {
    g_clear_pointer(&editor->interface.notice, g_free);
}

bool editor_is_dragging(const Editor *editor) {
    return editor->state.vtable->is_drag;
}

bool editor_has_pointer(const Editor *editor) {
    return editor->viewport.is_panning || host_has_pointer(editor->host) ||
           editor_is_dragging(editor);
}

bool editor_is_busy(const Editor *editor) {
    return editor->interface.open_questions > 0 || editor->interface.is_under_dialog ||
           editor_has_pointer(editor);
}

void editor_set_under_dialog(Editor *editor, bool is_under_dialog) {
    editor->interface.is_under_dialog = is_under_dialog;
}

static size_t pinned_index(const Editor *editor) {
    return editor->play ? scene_find(editor->scene, editor->inspector.pinned)
                        : selection_first(editor);
}

bool editor_is_pinned(const Editor *editor) {
    return pinned_index(editor) != SCENE_NONE;
}

size_t editor_inspected(const Editor *editor) {
    return editor_is_pinned(editor) ? pinned_index(editor)
                                    : scene_find(editor->scene, editor->inspector.inspected);
}
