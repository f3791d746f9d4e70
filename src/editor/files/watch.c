#include "editor/files/watch.h"

#include "editor/asking.h"
#include "editor/blocking_task.h"
#include "editor/files/document.h"
#include "editor/selection.h"

/* Programs write in several steps, and only the last is worth reading. */
enum { SETTLE_MS = 100 };

static gboolean on_settled(void *self) {
    Watch *watch = self;
    watch->settling = 0;
    watch->is_due = true;
    return G_SOURCE_REMOVE;
}

static void on_changed(Watch *watch) {
    g_clear_handle_id(&watch->settling, g_source_remove);
    watch->settling = g_timeout_add(SETTLE_MS, on_settled, watch);
}

static GFileMonitor *monitor_new(Watch *watch, const char *path) {
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (monitor)
        g_signal_connect_swapped(monitor, "changed", G_CALLBACK(on_changed), watch);
    return monitor;
}

void watch_start(Editor *editor, Stamp stamp) {
    Watch *watch = &editor->document.watch;
    watch_stop(editor);
    const char *path = document_path(editor);
    *watch = (Watch){.stamp = stamp, .seen = stamp, .answered = stamp};
    watch->is_started = path && (g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
                                 !g_file_test(path, G_FILE_TEST_EXISTS));
    if (!watch->is_started || !editor->document.path || !editor->document.autosave.folder)
        return;
    g_autofree char *target = file_link_target(editor->document.path);
    watch->monitors[0] = monitor_new(watch, editor->document.path);
    watch->monitors[1] =
        g_str_equal(target, editor->document.path) ? NULL : monitor_new(watch, target);
}

void watch_stop(Editor *editor) {
    Watch *watch = &editor->document.watch;
    for (size_t i = 0; i < G_N_ELEMENTS(watch->monitors); i++) {
        if (watch->monitors[i])
            g_signal_handlers_disconnect_by_data(watch->monitors[i], watch);
        g_clear_object(&watch->monitors[i]);
    }
    g_clear_handle_id(&watch->settling, g_source_remove);
    *watch = (Watch){0};
    banner_close(editor, BANNER_CHANGED);
}

/* The version that a save would destroy, if there is one. Sets the error if that cannot be told. */
static GBytes *read_if_changed(const Editor *editor, GError **error) {
    if (!editor->document.watch.is_started ||
        !g_file_test(editor->document.path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    g_autoptr(GBytes) bytes = file_read(editor->document.path, error);
    const bool is_other =
        bytes && g_bytes_get_size(bytes) > 0 && bytes_stamp(bytes) != editor->document.watch.stamp;
    return is_other ? g_steal_pointer(&bytes) : NULL;
}

static Drawing *parse(const Editor *editor, GBytes *bytes, GError **error) {
    g_autofree char *name = document_name(editor);
    return task_read_drawing(drawing_parse_file, bytes, name, error);
}

static const AnyVTable flag_vtable = VTABLE_HEAD_OF(bool, NULL);
static const AnyVTable view_vtable = VTABLE_HEAD_OF(SavedView, NULL);
static const AnyVTable keys_vtable = VTABLE_HEAD_OF(Symbol, NULL);

static void replace_contents(Drawing *drawing, const Drawing *with) {
    Scene *scene = drawing->scene;
    g_autoptr(Indexes) places = indexes_new();
    indexes_add_range(places, 0, scene_count(scene));
    scene_remove(scene, places);
    g_autoptr(GArray) entries = entries_new();
    for (size_t i = 0; i < scene_count(with->scene); i++)
        g_array_append_vals(entries, (Entry[]){scene_clone_entry(with->scene, i)}, 1);
    g_array_set_size(places, 0);
    indexes_add_range(places, 0, entries->len);
    scene_insert(scene, places, entries);
    scene_set_outer_color(scene, &drawing->background, with->background);
    scene_set_outer(scene, &drawing->has_view, box_from(&flag_vtable, &with->has_view));
    scene_set_outer(scene, &drawing->view, box_from(&view_vtable, &with->view));
    scene_set_outer(scene, &drawing->unknown_keys, box_from(&keys_vtable, &with->unknown_keys));
    drawing_copy_other_assets(drawing, with);
}

/* It is one undo step, and the user stays where they were. */
static void reload(Editor *editor, const Drawing *drawing, GBytes *bytes) {
    const bool was_playing = editor->play != NULL;
    const Id screen = was_playing ? play_screen(editor->play) : 0;
    editor_set_playing(editor, false);
    editor_interrupt(editor);
    const bool stays_fit = editor->viewport.stays_fit;
    editor_begin(editor);
    replace_contents(editor->document.drawing, drawing);
    g_autoptr(Indexes) still_selected = selection_roots(editor);
    selection_take(editor, ids_of(editor->scene, still_selected));
    editor->hovered = 0;
    editor_commit(editor);
    document_mark_saved(editor, bytes);
    editor->viewport.stays_fit = stays_fit;
    if (stays_fit && editor->viewport.room.w > 0)
        editor_fit(editor, RECT_NOWHERE, 1);
    if (was_playing)
        editor_play_from(editor, screen);
    document_report_losses(editor, drawing);
}

/* Returns the copy's name; or tells the user why there is none. */
static char *set_aside(Editor *editor, const char *label, GBytes *bytes) {
    g_autoptr(GError) error = NULL;
    g_autofree char *copy = file_write_beside(editor->document.path, label, bytes, &error);
    if (!copy)
        tell(editor, "The other version could not be kept, so nothing was done", error->message);
    return copy ? g_filename_display_basename(copy) : NULL;
}

static void save_mine_then(Editor *editor, Sequel then) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) theirs = read_if_changed(editor, &error);
    if (error) {
        document_report_failed_save(editor, error, then);
        return;
    }
    g_autofree char *copy = theirs ? set_aside(editor, "theirs", theirs) : NULL;
    if ((theirs && !copy) || !document_write(editor, editor->document.path))
        return;
    if (copy)
        editor_notify(editor, "Saved. The other version is in %s", copy);
    if (then)
        then(editor);
}

static void save_mine(Editor *editor) {
    save_mine_then(editor, NULL);
}

static void load_task(void *data) {
    Editor *editor = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) theirs = file_read(editor->document.path, &error);
    g_autoptr(Drawing) drawing = theirs ? parse(editor, theirs, &error) : NULL;
    if (!drawing) {
        tell_unread(editor, "The file did not open", error);
        return;
    }
    g_autoptr(GBytes) mine = document_has_edits(editor) ? document_to_save(editor, &error) : NULL;
    if (error) {
        tell_unread(editor, "Your version could not be kept, so nothing was done", error);
        return;
    }
    g_autofree char *copy = mine ? set_aside(editor, "mine", mine) : NULL;
    if (mine && !copy)
        return;
    reload(editor, drawing, theirs);
    if (copy)
        editor_notify(editor, "Reloaded. Your version is in %s", copy);
}

static void load_theirs(Editor *editor) {
    blocking_task_run_on_file("Reloading", editor->document.path, load_task, editor);
}

static void on_conflict_answered(const Pending *pending, Answer answer) {
    if (answer.choice == 0)
        save_mine_then(pending->editor, pending->then);
    else if (answer.choice == 1)
        load_theirs(pending->editor);
}

bool watch_allows_saving(Editor *editor, Sequel then) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) theirs = read_if_changed(editor, &error);
    if (error)
        document_report_failed_save(editor, error, then);
    else if (theirs)
        ask(editor,
            (Question){"The file has changed on disk",
                       "The version that you do not choose is saved as a copy.",
                       {"Save mine", "Load theirs", "Cancel"}},
            (Pending){on_conflict_answered, .then = then});
    return !theirs && !error;
}

static void react_to(Editor *editor, GBytes *theirs) {
    static const BannerChoice either[] = {
        {"Save mine", save_mine}, {"Load theirs", load_theirs}, {.label = "Later"}, {0}};
    static const BannerChoice now_or_later[] = {{"Load it", load_theirs}, {.label = "Later"}, {0}};
    static const BannerChoice only_mine[] = {{"Save mine", save_mine}, {.label = "Later"}, {0}};
    if (document_has_edits(editor)) {
        banner_show(editor, BANNER_CHANGED, either,
                    "The file has changed on disk. The version that you do not choose is saved as "
                    "a copy.");
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Drawing) drawing = parse(editor, theirs, &error);
    if (task_was_stopped(error)) {
        banner_show(editor, BANNER_CHANGED, now_or_later, "The file has changed on disk.");
        return;
    }
    if (!drawing) {
        banner_show(editor, BANNER_CHANGED, only_mine,
                    "The file has changed on disk, and does not open. %s", error->message);
        return;
    }
    reload(editor, drawing, theirs);
    editor_notify(editor,
                  "Reloaded, since the file changed on disk. Undo brings back what was here");
}

static bool is_ready(const Editor *editor) {
    return editor->document.watch.is_due && !editor_is_busy(editor);
}

static void look_task(void *data) {
    Editor *editor = data;
    g_autoptr(GBytes) found = file_read_plain(document_path(editor), NULL);
    editor->document.watch.seen = bytes_stamp(found);
}

void watch_look(Editor *editor) {
    if (editor->document.watch.is_started)
        blocking_task_run_on_file("Reading", document_path(editor), look_task, editor);
    autosave_follow_file(editor);
}

static void react_to_loss(Editor *editor, const GError *error) {
    static const BannerChoice choices[] = {{"Save", document_save}, {.label = "Later"}, {0}};
    if (g_file_test(editor->document.path, G_FILE_TEST_EXISTS))
        banner_show(editor, BANNER_CHANGED, choices, "The file can no longer be read. %s",
                    error->message);
    else
        banner_show(editor, BANNER_CHANGED, choices,
                    "The file has been moved or deleted, so this may be the only copy.");
}

static void react_task(void *data) {
    Editor *editor = data;
    Watch *watch = &editor->document.watch;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) found = file_read_plain(editor->document.path, &error);
    const bool is_news = bytes_stamp(found) != watch->answered;
    watch->seen = watch->answered = bytes_stamp(found);
    if (!watch_finds_file_changed(watch))
        banner_close(editor, BANNER_CHANGED);
    else if (is_news && found)
        react_to(editor, found);
    else if (is_news)
        react_to_loss(editor, error);
    autosave_follow_file(editor);
}

void watch_tick(Editor *editor) {
    if (!is_ready(editor))
        return;
    editor->document.watch.is_due = false;
    blocking_task_run_on_file("Reading", editor->document.path, react_task, editor);
}

int64_t watch_next_tick(const Editor *editor) {
    return is_ready(editor) ? editor->input.now + 1 : TIME_NEVER;
}
