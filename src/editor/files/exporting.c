#include "editor/files/exporting.h"

#include "base/file.h"
#include "editor/asking.h"
#include "editor/blocking_task.h"
#include "editor/files/document.h"
#include "editor/selection.h"
#include "formats/excalidraw/read/reader.h"

static const char NOT_EXPORTED[] = "The drawing was not exported";

/* An export as it was asked for. All zero is none. */
typedef struct {
    ExportChoice choice;
    GArray *selection; /* of Id */
    char *path;
    char *losses; /* of the last time that it was carried out; or NULL */
} Order;

typedef struct Exporting {
    ExportChoice chosen; /* last in the dialog, though perhaps never written */
    Order last;
} Exporting;

static void order_finish(const Order *order) {
    if (order->selection)
        g_array_unref(order->selection);
    g_free(order->path);
    g_free(order->losses);
}

typedef struct {
    Editor *editor;
    const char *path;
    ExportOptions options;
} Job;

static void export_task(void *data) {
    Job *job = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_filename_display_basename(job->path), *losses = NULL;
    task_begin_stoppable();
    job->options.progress = progress_here;
    job->options.losses = &losses;
    g_autoptr(Drawing) copy =
        drawing_copy(job->editor->document.drawing); /* with no hover or caret */
    g_autoptr(GBytes) bytes = export_drawing(copy, job->path, &job->options, &error);
    if (!task_end_stoppable(&error) || !bytes || !file_write(job->path, bytes, &error)) {
        tell_unread(job->editor, NOT_EXPORTED, error);
        return;
    }
    editor_notify(job->editor, "Exported %s", name);
    /* Ctrl+E asks nothing, so what a dialog has said once is only a notice. */
    if (losses && g_strcmp0(losses, job->editor->document.exporting->last.losses) != 0)
        tell(job->editor, "Not everything was carried over", losses);
    else if (losses)
        editor_notify(job->editor, "Exported %s. Not carried over: %s", name, losses);
    g_free(job->editor->document.exporting->last.losses);
    job->editor->document.exporting->last.losses = g_steal_pointer(&losses);
}

static void start(Editor *editor, const Order *order) {
    g_autoptr(Indexes) roots = roots_among(editor->scene, order->selection);
    g_autoptr(Indexes) selection = subtrees_of(editor->scene, roots);
    const ExportOptions options =
        export_choice_options(&order->choice, editor->document.drawing, selection);
    if (editor->document.path && file_is_same(order->path, editor->document.path))
        tell(editor, "Choose another name", "An export cannot replace the drawing itself.");
    else if ((options.only && selection->len == 0) ||
             (options.frame && scene_find(editor->scene, order->choice.frame) == SCENE_NONE))
        tell(editor, NOT_EXPORTED, "What was exported last is no longer in it.");
    else if (!refuse_if_source(editor, order->path))
        blocking_task_run_on_file("Exporting", order->path, export_task,
                                  &(Job){editor, order->path, options});
}

static void write_export(Editor *editor, const char *path, Sequel then) {
    (void)then;
    Exporting *exporting = editor->document.exporting;
    if (!exporting) { /* the drawing was replaced while the user chose */
        export_ask(editor);
        return;
    }
    order_finish(&exporting->last);
    exporting->last =
        (Order){exporting->chosen, g_array_ref(editor->selection), g_strdup(path), NULL};
    start(editor, &exporting->last);
}

/* A name with the ending of another format picks that, if it can show the same part. */
static void on_destination_chosen(const Pending *pending, Answer answer) {
    Exporting *exporting = pending->editor->document.exporting;
    if (!answer.path)
        return;
    if (!exporting) {
        export_ask(pending->editor);
        return;
    }
    ExportChoice *choice = &exporting->chosen;
    const ExportFormat *named = export_format_for(answer.path, NULL);
    g_autoptr(Indexes) selection = selection_subtrees(pending->editor);
    const ExportOptions options =
        export_choice_options(choice, pending->editor->document.drawing, selection);
    g_autoptr(GError) error = NULL;
    if (named && !export_format_accepts(named, &options, &error)) {
        tell(pending->editor, NOT_EXPORTED, error->message);
        return;
    }
    choice->format = named ? named : choice->format;
    document_write_chosen(pending, answer, choice->format->ending);
}

/* A saved drawing does not record its source, which is likely to lie beside it under its name. */
static bool may_be_source(const Editor *editor, const char *path) {
    const bool is_markup =
        scene_count(editor->scene) > 0 && object_shows_image(scene_object(editor->scene, 0));
    return g_file_test(path, G_FILE_TEST_EXISTS) &&
           (is_markup || file_has_ending(path, EXCALIDRAW_ENDING));
}

static char *suggested_path(const Editor *editor) {
    const Order *last = &editor->document.exporting->last;
    const char *ending = editor->document.exporting->chosen.format->ending;
    if (last->path && file_has_ending(last->path, ending) && !document_is_from(editor, last->path))
        return g_strdup(last->path);
    if (editor->document.exporting->chosen.format == document_source_format(editor))
        return g_strdup(editor->document.source);
    g_autofree char *plain = document_path_with_ending(editor, ending);
    const bool is_own = g_strcmp0(plain, editor->document.path) == 0;
    g_autofree char *marked = g_strconcat(is_own ? "-export" : "-marked", ending, NULL);
    return is_own || may_be_source(editor, plain) ? document_path_with_ending(editor, marked)
                                                  : g_steal_pointer(&plain);
}

/* The dialog's reply, which holds what the dialog changes. */
typedef struct {
    Editor *editor;
    ExportChoice choice;
} Choosing;

static void on_chosen(void *self, Answer answer) {
    const Choosing *choosing = self;
    Editor *editor = choosing->editor;
    if (answer.choice == CHOICE_CANCEL)
        return;
    if (!editor->document.exporting)
        editor->document.exporting = g_new0(Exporting, 1);
    editor->document.exporting->chosen = choosing->choice;
    g_autofree char *suggestion = suggested_path(editor);
    ask_for_file(editor, FILE_TO_EXPORT, suggestion,
                 (Pending){on_destination_chosen, .write = write_export});
}

static const ReplyVTable choosing_vtable = {.any = VTABLE_HEAD_OF(Choosing, NULL),
                                            .call = on_chosen};

void export_ask(Editor *editor) {
    const ExportFormat *own = document_source_format(editor);
    const Choosing first = {editor, editor->document.exporting
                                        ? editor->document.exporting->chosen
                                        : (ExportChoice){.format = own ? own : export_formats}};
    const BoxReply reply = {.any = box_from(&choosing_vtable.any, &first)};
    Choosing *choosing = reply.data;
    dialogs_choose_export(editor->dialogs, &choosing->choice, reply);
}

void export_again(Editor *editor) {
    if (editor->document.exporting && editor->document.exporting->last.path)
        start(editor, &editor->document.exporting->last);
    else
        export_ask(editor);
}

void export_forget(Editor *editor) {
    if (!editor->document.exporting)
        return;
    order_finish(&editor->document.exporting->last);
    g_clear_pointer(&editor->document.exporting, g_free);
}
