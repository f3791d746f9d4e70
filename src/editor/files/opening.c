/* All that puts another drawing, or none, in the place of the open one. document.c saves it. */
#include "base/file.h"
#include "editor/blocking_task.h"
#include "editor/files/built_in.h"
#include "editor/files/document.h"
#include "editor/files/libraries.h"
#include "editor/files/recent.h"

#include <string.h>

static void on_unsaved_answered(const Pending *pending, Answer answer) {
    if (answer.choice == 0)
        document_save_then(pending->editor, pending->then);
    else if (answer.choice == 1)
        pending->then(pending->editor);
}

static const char *what_is_at_stake(const Editor *editor) {
    if (!document_has_edits(editor))
        return "Its file no longer holds it. If you discard it, it is gone for good.";
    return editor->document.path || !editor->document.source
               ? "If you discard them, they are gone for good."
               : "They go into a new drawing, and that file stays as "
                 "it is. If you discard them, they are gone for good.";
}

void document_once_safe(Editor *editor, Sequel then) {
    if (!document_is_unsaved(editor))
        watch_look(editor);
    if (!document_is_unsaved(editor)) {
        then(editor);
        return;
    }
    g_autofree char *name = document_name(editor);
    g_autofree char *title =
        g_strdup_printf("Save %s“%s”?", document_has_edits(editor) ? "the changes to " : "", name);
    ask(editor, (Question){title, what_is_at_stake(editor), {"Save", "Discard", "Cancel"}},
        (Pending){on_unsaved_answered, .then = then});
}

static void start_empty(Editor *editor) {
    editor_set_drawing(editor, drawing_new(), NULL);
}

static void start_tour(Editor *editor) {
    editor_set_drawing(editor, tour_drawing(), NULL);
    editor_set_playing(editor, true);
}

static void start_lessons(Editor *editor) {
    editor_set_drawing(editor, lessons_drawing(), NULL);
    editor_set_playing(editor, true);
}

static void quit(Editor *editor) {
    autosave_discard(editor);
    watch_stop(editor);
    history_mark_saved(&editor->document.history); /* so that no journal is started again */
    editor->wants_to_quit = true;
}

void loaded_finish(Loaded *loaded) {
    g_clear_pointer(&loaded->path, g_free);
    g_clear_pointer(&loaded->bytes, g_bytes_unref);
    g_clear_pointer(&loaded->drawing, drawing_free);
}

Loaded document_load(const char *path, GError **error) {
    g_autofree char *name = file_display_name(path);
    GBytes *bytes = file_read(path, error);
    return (Loaded){strcmp(path, "-") == 0 ? NULL : g_canonicalize_filename(path, NULL), bytes,
                    bytes ? task_read_drawing(drawing_from_bytes, bytes, name, error) : NULL};
}

void document_report_losses(Editor *editor, const Drawing *drawing) {
    tell_losses(editor, drawing->losses);
}

bool document_show(Editor *editor, Loaded *loaded) {
    const bool is_native = !loaded->drawing || loaded->drawing->is_native;
    const Provenance origin = {is_native ? loaded->path : NULL,
                               .stamp = bytes_stamp(loaded->bytes)};
    /* A file that holds no drawing of ours may have held one when it was last edited. */
    const bool is_recovered =
        ((origin.path || origin.stamp) && autosave_recover(editor, &origin)) ||
        (!is_native && loaded->path &&
         autosave_recover(editor, &(Provenance){.path = loaded->path}));
    if (!is_recovered) {
        if (!loaded->drawing)
            return false;
        editor_set_drawing(editor, g_steal_pointer(&loaded->drawing), loaded->path);
        document_mark_saved(editor, loaded->bytes);
        document_report_losses(editor, editor->document.drawing);
    }
    if (loaded->path)
        recent_add(editor->document.autosave.folder, loaded->path);
    return true;
}

typedef struct {
    Editor *editor;
    const char *path;
} Opening;

static void open_task(void *data) {
    const Opening *opening = data;
    g_autoptr(GError) error = NULL;
    g_auto(Loaded) loaded = document_load(opening->path, &error);
    if (task_was_stopped(error) || !document_show(opening->editor, &loaded))
        tell_unread(opening->editor, "The file did not open", error);
}

static void open_file(Editor *editor, const char *path) {
    if (!install_if_library(editor, path))
        blocking_task_run_on_file("Opening", path, open_task, &(Opening){editor, path});
}

void document_revert(Editor *editor) {
    g_autofree char *path = g_strdup(document_path(editor));
    start_empty(editor);
    if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        open_file(editor, path);
}

static void on_drawing_chosen(const Pending *pending, Answer answer) {
    if (answer.path)
        open_file(pending->editor, answer.path);
}

static void choose_drawing(Editor *editor) {
    g_autofree char *folder = document_folder(editor);
    ask_for_file(editor, FILE_TO_OPEN, folder, (Pending){.resume = on_drawing_chosen});
}

void document_new(Editor *editor) {
    document_once_safe(editor, start_empty);
}

void document_open(Editor *editor) {
    document_once_safe(editor, choose_drawing);
}

void document_open_tour(Editor *editor) {
    document_once_safe(editor, start_tour);
}

void document_open_lessons(Editor *editor) {
    document_once_safe(editor, start_lessons);
}

void document_close(Editor *editor) {
    document_once_safe(editor, quit);
}

static void on_failed_start_answered(const Pending *pending, Answer answer) {
    if (answer.choice == 0)
        choose_drawing(pending->editor);
    else if (answer.choice == 2)
        quit(pending->editor);
}

void document_report_failed_start(Editor *editor, const GError *error) {
    ask(editor,
        (Question){
            "The file did not open", error->message, {"Open another…", "New drawing", "Quit"}},
        (Pending){.resume = on_failed_start_answered});
}

static void open_chosen_path(Editor *editor) {
    g_autofree char *path = g_steal_pointer(&editor->document.path_to_open);
    open_file(editor, path);
}

void document_open_path(Editor *editor, const char *path) {
    editor_interrupt(editor);
    if (install_if_library(editor, path)) /* which puts no edits at risk */
        return;
    g_free(editor->document.path_to_open);
    editor->document.path_to_open = g_strdup(path);
    document_once_safe(editor, open_chosen_path);
}

static void on_recent_picked(const Pending *pending, Answer answer) {
    if (answer.choice != CHOICE_CANCEL)
        document_open_path(pending->editor, pending->paths[answer.choice]);
}

static void on_none_recent_answered(const Pending *pending, Answer answer) {
    if (answer.choice == 0)
        document_open(pending->editor);
}

static void add_recent_row(GString *rows, const char *path) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *folder = g_path_get_dirname(path);
    const size_t home = strlen(g_get_home_dir());
    const bool is_at_home = g_str_has_prefix(folder, g_get_home_dir()) && path[home] == '/';
    g_autofree char *place = g_filename_display_name(folder + (is_at_home ? home : 0));
    g_string_append_printf(rows, "%s%s\t%s%s", rows->len > 0 ? "\n" : "",
                           g_strdelimit(name, "\t\n", ' '), is_at_home ? "Home" : "",
                           g_strdelimit(place, "\t\n", ' '));
}

void document_open_recent(Editor *editor) {
    g_auto(GStrv) paths = recent_files(editor->document.autosave.folder);
    g_autoptr(GString) rows = g_string_new(NULL);
    for (char **path = paths; *path; path++)
        add_recent_row(rows, *path);
    if (rows->len == 0)
        ask(editor,
            (Question){"There are no recent files",
                       "Those that you open or save are listed here.",
                       {"Open…", "Cancel"}},
            (Pending){.resume = on_none_recent_answered});
    else
        ask_to_pick(editor, "Open a recent file", rows->str,
                    (Pending){on_recent_picked, .paths = g_steal_pointer(&paths)});
}
