#include "editor/document.h"

#include "editor/copying.h"
#include "editor/tour.h"
#include "formats/export.h"
#include "formats/file.h"
#include "formats/image_file.h"

#include <string.h>

typedef void (*Action)(Editor *editor);

/* A closure: what is to be done with an answer, and what that needs. */
typedef struct Pending {
    void (*resume)(const struct Pending *pending, Answer answer);
    Editor *editor;
    Action then; /* once the drawing is safe; may be NULL */
    char *path;
    bool exports;
} Pending;

static void pending_drop(void *self) {
    Pending *pending = self;
    g_free(pending->path);
}

static void pending_call(void *self, Answer answer) {
    const Pending *pending = self;
    pending->resume(pending, answer);
}

static const ReplyVTable pending_vtable = {.any = VTABLE_HEAD_OF(Pending, pending_drop),
                                           .call = pending_call};

static BoxReply reply_of(Pending pending) {
    return pending.resume ? (BoxReply){.any = box_from(&pending_vtable.any, &pending)}
                          : (BoxReply){0};
}

static void ask(Editor *editor, Question question, Pending pending) {
    pending.editor = editor;
    editor->dialogs.vtable->ask(editor->dialogs.data, &question, reply_of(pending));
}

static void choose_file(Editor *editor, FilePurpose purpose, const char *start, Pending pending) {
    pending.editor = editor;
    editor->dialogs.vtable->choose_file(editor->dialogs.data, purpose, start, reply_of(pending));
}

void document_report(Editor *editor, const char *title, const GError *error) {
    ask(editor, (Question){title, error ? error->message : "", {"OK"}}, (Pending){0});
}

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

static char *folder_of(const Editor *editor) {
    return known_path(editor) ? g_path_get_dirname(known_path(editor)) : g_get_current_dir();
}

/* The drawing's own path, with another ending. */
static char *suggested_path(const Editor *editor, const char *ending) {
    g_autofree char *folder = folder_of(editor);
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

static void write_out(Editor *editor, const char *path, const Pending *pending) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes =
        pending->exports ? export_drawing(editor->drawing, path, &(ExportOptions){0}, &error)
                         : serialize(editor);
    g_autofree char *name = g_filename_display_basename(path);
    if (!bytes || !file_write(path, bytes, &error)) {
        document_report(
            editor, pending->exports ? "The drawing was not exported" : "The drawing was not saved",
            error);
        return;
    }
    editor_notify(editor, "%s %s", pending->exports ? "Exported" : "Saved", name);
    if (pending->exports) {
        editor->export_ending = export_format_for(path, NULL)->ending;
        return;
    }
    char *copy = g_strdup(path);
    g_free(editor->path);
    editor->path = copy;
    g_clear_pointer(&editor->source, g_free);
    history_mark_saved(&editor->history);
    if (pending->then)
        pending->then(editor);
}

static void on_replace_answered(const Pending *pending, Answer answer) {
    if (answer.choice == 1)
        write_out(pending->editor, pending->path, pending);
}

static const char *usual_ending(const Editor *editor, bool exports) {
    if (!exports)
        return DRAWING_ENDING;
    return editor->export_ending ? editor->export_ending : export_formats[0].ending;
}

static void on_destination_chosen(const Pending *pending, Answer answer) {
    Editor *editor = pending->editor;
    if (!answer.path)
        return;
    const ExportFormat *format = pending->exports ? export_format_for(answer.path, NULL) : NULL;
    const char *ending = format ? format->ending : usual_ending(editor, pending->exports);
    g_autofree char *path =
        g_strconcat(answer.path, file_has_ending(answer.path, ending) ? "" : ending, NULL);
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *title = g_strdup_printf("Replace “%s”?", name);
    if (editor->source && file_is_same(path, editor->source))
        ask(editor,
            (Question){"Choose another name",
                       "The image that this drawing came from is never written to.",
                       {"OK"}},
            (Pending){0});
    else if (!g_file_test(path, G_FILE_TEST_EXISTS) ||
             (editor->path && file_is_same(path, editor->path)))
        write_out(editor, path, pending);
    else
        ask(editor,
            (Question){title,
                       "A file of that name is already there. What it holds will be lost.",
                       {"Cancel", "Replace"}},
            (Pending){on_replace_answered, .then = pending->then, .path = g_strdup(path),
                      .exports = pending->exports});
}

static void choose_destination(Editor *editor, Action then, bool exports) {
    g_autofree char *suggestion = suggested_path(editor, usual_ending(editor, exports));
    choose_file(editor, exports ? FILE_TO_EXPORT : FILE_TO_SAVE, suggestion,
                (Pending){on_destination_chosen, .then = then, .exports = exports});
}

static void save_then(Editor *editor, Action then) {
    if (editor->path)
        write_out(editor, editor->path, &(Pending){.then = then});
    else
        choose_destination(editor, then, false);
}

void document_save(Editor *editor) {
    save_then(editor, NULL);
}

void document_save_as(Editor *editor) {
    choose_destination(editor, NULL, false);
}

void document_export(Editor *editor) {
    choose_destination(editor, NULL, true);
}

static void on_unsaved_answered(const Pending *pending, Answer answer) {
    if (answer.choice == 0)
        save_then(pending->editor, pending->then);
    else if (answer.choice == 1)
        pending->then(pending->editor);
}

static void once_safe(Editor *editor, Action then) {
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
        document_report(pending->editor, "The file did not open", error);
}

static void choose_drawing(Editor *editor) {
    g_autofree char *folder = folder_of(editor);
    choose_file(editor, FILE_TO_OPEN, folder, (Pending){.resume = on_drawing_chosen});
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

static void on_image_chosen(const Pending *pending, Answer answer) {
    Editor *editor = pending->editor;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = answer.path ? file_read(answer.path, &error) : NULL;
    g_autoptr(Image) image = file ? image_decode(file, NULL, &error) : NULL;
    if (error)
        document_report(editor, "The image was not added", error);
    if (!image)
        return;
    Entry entry = image_entry_new(image, (Point){0});
    const Rect room = editor->room;
    const double fit =
        MIN(MIN(room.w / entry.node.w, room.h / entry.node.h) * 0.8 / editor->view.zoom, 1);
    entry.node.w *= fit;
    entry.node.h *= fit;
    editor_begin(editor);
    add_at_center(editor, entry);
    editor_commit(editor);
}

void document_add_image(Editor *editor) {
    g_autofree char *folder = folder_of(editor);
    choose_file(editor, FILE_IMAGE, folder, (Pending){.resume = on_image_chosen});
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
