#include "editor/document.h"

#include "editor/asking.h"
#include "editor/tour.h"
#include "formats/file.h"

#include <string.h>

static const char *known_path(const Editor *editor) {
    return editor->path ? editor->path : editor->source;
}

static const char *path_or_title(const Editor *editor) {
    const char *title = editor->drawing->title ? editor->drawing->title : "Untitled";
    return known_path(editor) ? known_path(editor) : title;
}

char *document_name(const Editor *editor) {
    return g_filename_display_basename(path_or_title(editor));
}

bool document_is_unsaved(const Editor *editor) {
    return !history_is_saved(&editor->history);
}

char *document_folder(const Editor *editor) {
    return known_path(editor) ? g_path_get_dirname(known_path(editor)) : g_get_current_dir();
}

char *document_path_with_ending(const Editor *editor, const char *ending) {
    g_autofree char *folder = document_folder(editor);
    g_autofree char *name = g_path_get_basename(path_or_title(editor));
    char *dot = strrchr(name, '.');
    if (dot && dot > name)
        *dot = '\0';
    const bool is_source = editor->source && file_has_ending(editor->source, ending);
    return g_strconcat(folder, strcmp(folder, "/") == 0 ? "" : "/", name,
                       is_source ? "-marked" : "", ending, NULL);
}

/* What Play has changed is no part of the drawing. */
static GBytes *serialize(Editor *editor) {
    if (editor->play)
        scene_swap_open(editor->scene);
    GBytes *bytes = drawing_serialize(editor->drawing);
    if (editor->play)
        scene_swap_open(editor->scene);
    return bytes;
}

static void write_drawing(Editor *editor, const char *path, Sequel then) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = serialize(editor);
    if (!file_write(path, bytes, &error)) {
        tell(editor, "The drawing was not saved", error->message);
        return;
    }
    g_autofree char *name = g_filename_display_basename(path);
    editor_notify(editor, "Saved %s", name);
    char *copy = g_strdup(path);
    g_free(editor->path);
    editor->path = copy;
    g_clear_pointer(&editor->source, g_free);
    history_mark_saved(&editor->history);
    if (then)
        then(editor);
}

static void on_destination_chosen(const Pending *pending, Answer answer) {
    if (answer.path)
        ask_to_write(pending, answer.path, DRAWING_ENDING);
}

static void choose_destination(Editor *editor, Sequel then) {
    g_autofree char *suggestion = document_path_with_ending(editor, DRAWING_ENDING);
    ask_for_file(editor, FILE_TO_SAVE, suggestion,
                 (Pending){on_destination_chosen, .then = then, .write = write_drawing});
}

static void save_then(Editor *editor, Sequel then) {
    if (editor->path)
        write_drawing(editor, editor->path, then);
    else
        choose_destination(editor, then);
}

void document_save(Editor *editor) {
    save_then(editor, NULL);
}

void document_save_as(Editor *editor) {
    choose_destination(editor, NULL);
}

static void on_unsaved_answered(const Pending *pending, Answer answer) {
    if (answer.choice == 0)
        save_then(pending->editor, pending->then);
    else if (answer.choice == 1)
        pending->then(pending->editor);
}

static void once_safe(Editor *editor, Sequel then) {
    if (!document_is_unsaved(editor)) {
        then(editor);
        return;
    }
    g_autofree char *name = document_name(editor);
    g_autofree char *title = g_strdup_printf("Save the changes to “%s”?", name);
    ask(editor,
        (Question){
            title, "If you discard them, they are gone for good.", {"Save", "Discard", "Cancel"}},
        (Pending){on_unsaved_answered, .then = then});
}

static void start_empty(Editor *editor) {
    editor_set_drawing(editor, drawing_new(), NULL);
}

static void start_tour(Editor *editor) {
    editor_set_drawing(editor, tour_drawing(), NULL);
    editor_set_playing(editor, true);
}

static void quit(Editor *editor) {
    editor->wants_to_quit = true;
}

static void on_drawing_chosen(const Pending *pending, Answer answer) {
    g_autoptr(GError) error = NULL;
    Drawing *drawing = answer.path ? drawing_open(answer.path, &error) : NULL;
    if (drawing)
        editor_set_drawing(pending->editor, drawing, answer.path);
    else if (error)
        tell(pending->editor, "The file did not open", error->message);
}

static void choose_drawing(Editor *editor) {
    g_autofree char *folder = document_folder(editor);
    ask_for_file(editor, FILE_TO_OPEN, folder, (Pending){.resume = on_drawing_chosen});
}

void document_new(Editor *editor) {
    once_safe(editor, start_empty);
}

void document_open(Editor *editor) {
    once_safe(editor, choose_drawing);
}

void document_open_tour(Editor *editor) {
    once_safe(editor, start_tour);
}

void document_close(Editor *editor) {
    once_safe(editor, quit);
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

void document_open_recent(Editor *editor) {
    document_open(editor);
}

void document_open_path(Editor *editor, const char *path) {
    on_drawing_chosen(&(Pending){.editor = editor}, (Answer){.path = path});
}
