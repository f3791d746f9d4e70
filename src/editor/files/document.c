#include "editor/files/document.h"

#include "base/file.h"
#include "editor/asking.h"
#include "editor/blocking_task.h"
#include "editor/files/recent.h"
#include "formats/excalidraw/read/reader.h"

#include <string.h>

const char *document_path(const Editor *editor) {
    return editor->document.path ? editor->document.path : editor->document.source;
}

static const char *path_or_title(const Editor *editor) {
    const char *title =
        editor->document.drawing->title ? editor->document.drawing->title : "Untitled";
    return document_path(editor) ? document_path(editor) : title;
}

char *document_name(const Editor *editor) {
    return g_filename_display_basename(path_or_title(editor));
}

bool document_is_unsaved(const Editor *editor) {
    return !history_is_saved(&editor->document.history) ||
           watch_finds_file_changed(&editor->document.watch);
}

bool document_has_edits(const Editor *editor) {
    return !history_is_saved(&editor->document.history) || editor->document.autosave.holds_draft ||
           (!editor->play && scene_in_transaction(editor->scene));
}

char *document_folder(const Editor *editor) {
    return document_path(editor) ? g_path_get_dirname(document_path(editor)) : g_get_current_dir();
}

static void cut_ending(char *name) {
    char *dot = strrchr(name, '.');
    if (dot && dot > name)
        *dot = '\0';
}

bool document_is_from(const Editor *editor, const char *path) {
    return editor->document.source && file_is_same(path, editor->document.source);
}

const ExportFormat *document_source_format(const Editor *editor) {
    const char *source = editor->document.source;
    const ExportFormat *format = source ? export_format_for(source, NULL) : NULL;
    return format && format->reopens ? format : NULL;
}

char *document_path_with_ending(const Editor *editor, const char *ending) {
    g_autofree char *folder = document_folder(editor);
    g_autofree char *name = g_path_get_basename(path_or_title(editor));
    cut_ending(name);
    if (editor->document.source && /* as in a.excalidraw.png */
        (file_has_ending(name, EXCALIDRAW_ENDING) || file_has_ending(name, DRAWING_ENDING)))
        cut_ending(name);
    g_autofree char *stem = g_build_filename(folder, name, NULL);
    g_autofree char *plain = g_strconcat(stem, ending, NULL);
    return g_strconcat(stem, document_is_from(editor, plain) ? "-marked" : "", ending, NULL);
}

GBytes *document_serialize(Editor *editor) {
    if (editor->play)
        scene_swap_open(editor->scene);
    GBytes *bytes = drawing_serialize(editor->document.drawing);
    if (editor->play)
        scene_swap_open(editor->scene);
    return bytes;
}

GBytes *document_to_save(Editor *editor, GError **error) {
    task_begin_stoppable();
    g_autoptr(GBytes) bytes = document_serialize(editor);
    const bool would_reopen = drawing_would_reopen(editor->document.drawing, bytes, error);
    return task_end_stoppable(error) && would_reopen ? g_steal_pointer(&bytes) : NULL;
}

void document_mark_saved(Editor *editor, GBytes *bytes) {
    history_mark_saved(&editor->document.history);
    watch_start(editor, bytes_stamp(bytes));
    autosave_rebase(editor, editor->document.path ? bytes : NULL);
}

static void choose_destination(Editor *editor, Sequel then);

static void on_failed_save_answered(const Pending *pending, Answer answer) {
    if (answer.choice == 0)
        choose_destination(pending->editor, pending->then);
}

void document_report_failed_save(Editor *editor, const GError *error, Sequel then) {
    static const char title[] = "The drawing was not saved";
    if (task_was_stopped(error))
        tell_unread(editor, title, error);
    else
        ask(editor, (Question){title, error->message, {"Save as…", "Cancel"}},
            (Pending){on_failed_save_answered, .then = then});
}

static bool write_file(Editor *editor, const char *path, Sequel then) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = document_to_save(editor, &error);
    if (bytes)
        autosave_flush(editor); /* or a crash could leave a journal that is older than the file */
    if (!bytes || !file_write(path, bytes, &error)) {
        document_report_failed_save(editor, error, then);
        return false;
    }
    g_autofree char *name = g_filename_display_basename(path);
    editor_notify(editor, "Saved %s", name);
    char *absolute = g_canonicalize_filename(path, NULL);
    g_free(editor->document.path);
    editor->document.path = absolute;
    document_mark_saved(editor, bytes);
    recent_add(editor->document.autosave.folder, absolute);
    return true;
}

typedef struct {
    Editor *editor;
    const char *path;
    Sequel then;
    bool overwrites; /* what another program has written there */
    bool is_written;
} Saving;

static void save_task(void *data) {
    Saving *saving = data;
    Editor *editor = saving->editor;
    const bool is_own = editor->document.path && file_is_same(saving->path, editor->document.path);
    saving->is_written =
        (saving->overwrites || !is_own || watch_allows_saving(editor, saving->then)) &&
        write_file(editor, saving->path, saving->then);
}

static bool try_to_write(Saving saving) {
    blocking_task_run_on_file("Saving", saving.path, save_task, &saving);
    return saving.is_written;
}

bool document_write(Editor *editor, const char *path) {
    return try_to_write((Saving){editor, path, .overwrites = true});
}

static void write_drawing(Editor *editor, const char *path, Sequel then) {
    if (try_to_write((Saving){editor, path, .then = then}) && then)
        then(editor);
}

void document_write_chosen(const Pending *pending, Answer answer, const char *ending) {
    Editor *editor = pending->editor;
    if (answer.choice == CHOICE_MAY_REPLACE && file_has_ending(answer.path, ending) &&
        !document_is_from(editor, answer.path))
        pending->write(editor, answer.path, pending->then);
    else
        ask_to_write(pending, answer.path, ending);
}

static void on_destination_chosen(const Pending *pending, Answer answer) {
    if (answer.path)
        document_write_chosen(pending, answer, DRAWING_ENDING);
}

static void choose_destination(Editor *editor, Sequel then) {
    g_autofree char *suggestion = document_path_with_ending(editor, DRAWING_ENDING);
    ask_for_file(editor, FILE_TO_SAVE, suggestion,
                 (Pending){on_destination_chosen, .then = then, .write = write_drawing});
}

void document_save_then(Editor *editor, Sequel then) {
    if (editor->document.path)
        write_drawing(editor, editor->document.path, then);
    else
        choose_destination(editor, then);
}

void document_save(Editor *editor) {
    document_save_then(editor, NULL);
}

void document_save_as(Editor *editor) {
    choose_destination(editor, NULL);
}
