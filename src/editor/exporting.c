#include "editor/exporting.h"

#include "editor/asking.h"
#include "editor/chore.h"
#include "editor/coroutine.h"
#include "editor/document.h"
#include "editor/selection.h"
#include "formats/file.h"

enum { TURN_MS = 30, REST_MS = 1 };

static const char NOT_EXPORTED[] = "The drawing was not exported";

/* An export as it was asked for. All zero is none. */
typedef struct {
    ExportChoice choice;
    GArray *selection; /* of Id */
    char *path;
} Order;

/* An export under way. It has a drawing of its own, since the user's may change between turns. */
typedef struct {
    Drawing *drawing;
    Indexes *selection;
    ExportOptions options;
    char *path, *name, *title;
    Coroutine *coroutine;
    guint next_turn;
    GBytes *bytes;
    GError *error;
} Job;

typedef struct Exporting {
    ExportChoice chosen; /* last in the dialog, though perhaps never written */
    Order last;
    Job *job;
} Exporting;

static void order_finish(const Order *order) {
    if (order->selection)
        g_array_unref(order->selection);
    g_free(order->path);
}

static void end_job(Editor *editor) {
    Job *job = g_steal_pointer(&editor->exporting->job);
    if (!job)
        return;
    dialogs_show_progress(editor->dialogs, NULL, NULL);
    g_clear_handle_id(&job->next_turn, g_source_remove);
    coroutine_free(job->coroutine);
    drawing_free(job->drawing);
    g_array_unref(job->selection);
    g_free(job->path);
    g_free(job->name);
    g_free(job->title);
    g_bytes_unref(job->bytes);
    g_clear_error(&job->error);
    g_free(job);
}

static void make_bytes(void *data, Progress *progress) {
    Job *job = data;
    job->options.progress = progress;
    job->bytes = export_drawing(job->drawing, job->path, &job->options, &job->error);
}

static void write_chore(void *data) {
    Job *job = data;
    file_write(job->path, job->bytes, &job->error);
}

static void conclude(Editor *editor, Job *job) {
    const bool is_cancelled = coroutine_progress(job->coroutine)->is_cancelled;
    if (job->bytes && !is_cancelled)
        chore_do(job->title, write_chore, job);
    if (is_cancelled)
        editor_notify(editor, "Cancelled: nothing was written");
    else if (!job->error)
        editor_notify(editor, "Exported %s", job->name);
    else
        tell(editor, NOT_EXPORTED, job->error->message);
    end_job(editor);
}

static void take_turn(Editor *editor, int milliseconds);

static gboolean on_turn_due(void *editor) {
    take_turn(editor, TURN_MS);
    return G_SOURCE_REMOVE;
}

static void take_turn(Editor *editor, int milliseconds) {
    Job *job = editor->exporting->job;
    job->next_turn = 0;
    if (coroutine_resume(job->coroutine, milliseconds)) {
        conclude(editor, job);
        return;
    }
    dialogs_show_progress(editor->dialogs, job->title, coroutine_progress(job->coroutine));
    job->next_turn = g_timeout_add(REST_MS, on_turn_due, editor);
}

static void start(Editor *editor, const Order *order) {
    g_autoptr(Indexes) roots = roots_among(editor->scene, order->selection);
    g_autoptr(Indexes) selection = subtrees_of(editor->scene, roots);
    const ExportOptions options = export_choice_options(&order->choice, editor->drawing, selection);
    if (editor->path && file_is_same(order->path, editor->path)) {
        tell(editor, "Choose another name", "An export cannot replace the drawing itself.");
        return;
    }
    if ((options.only && selection->len == 0) ||
        (options.frame && scene_find(editor->scene, order->choice.frame) == SCENE_NONE)) {
        tell(editor, NOT_EXPORTED, "What was exported last is no longer in it.");
        return;
    }
    end_job(editor);
    Job *job = editor->exporting->job = g_new(Job, 1);
    *job = (Job){drawing_copy(editor->drawing), g_steal_pointer(&selection), options,
                 g_strdup(order->path), .name = g_filename_display_basename(order->path)};
    job->title = g_strdup_printf("Exporting %s", job->name);
    job->coroutine = coroutine_new(make_bytes, job);
    take_turn(editor, QUIET_WORK_MS);
}

static void write_export(Editor *editor, const char *path, Sequel then) {
    (void)then;
    Exporting *exporting = editor->exporting;
    if (!exporting) { /* the drawing was replaced while the user chose */
        export_ask(editor);
        return;
    }
    order_finish(&exporting->last);
    exporting->last = (Order){exporting->chosen, g_array_ref(editor->selection), g_strdup(path)};
    start(editor, &exporting->last);
}

/* A name with the ending of another format picks that, if it can show the same part. */
static void on_destination_chosen(const Pending *pending, Answer answer) {
    Exporting *exporting = pending->editor->exporting;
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
        export_choice_options(choice, pending->editor->drawing, selection);
    g_autoptr(GError) error = NULL;
    if (named && !export_format_accepts(named, &options, &error)) {
        tell(pending->editor, NOT_EXPORTED, error->message);
        return;
    }
    choice->format = named ? named : choice->format;
    document_write_chosen(pending, answer, choice->format->ending);
}

static char *suggested_path(const Editor *editor) {
    const Order *last = &editor->exporting->last;
    const char *ending = editor->exporting->chosen.format->ending;
    if (last->path && file_has_ending(last->path, ending))
        return g_strdup(last->path);
    g_autofree char *plain = document_path_with_ending(editor, ending);
    g_autofree char *marked = g_strconcat("-export", ending, NULL);
    const bool is_taken =
        g_strcmp0(plain, editor->path) == 0 || g_strcmp0(plain, editor->source) == 0;
    return is_taken ? document_path_with_ending(editor, marked) : g_steal_pointer(&plain);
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
    if (!editor->exporting)
        editor->exporting = g_new0(Exporting, 1);
    editor->exporting->chosen = choosing->choice;
    g_autofree char *suggestion = suggested_path(editor);
    ask_for_file(editor, FILE_TO_EXPORT, suggestion,
                 (Pending){on_destination_chosen, .write = write_export});
}

static const ReplyVTable choosing_vtable = {.any = VTABLE_HEAD_OF(Choosing, NULL),
                                            .call = on_chosen};

void export_ask(Editor *editor) {
    const Choosing first = {editor, editor->exporting ? editor->exporting->chosen
                                                      : (ExportChoice){.format = export_formats}};
    const BoxReply reply = {.any = box_from(&choosing_vtable.any, &first)};
    Choosing *choosing = reply.data;
    dialogs_choose_export(editor->dialogs, &choosing->choice, reply);
}

void export_again(Editor *editor) {
    if (editor->exporting && editor->exporting->last.path)
        start(editor, &editor->exporting->last);
    else
        export_ask(editor);
}

void export_forget(Editor *editor) {
    if (!editor->exporting)
        return;
    end_job(editor);
    order_finish(&editor->exporting->last);
    g_clear_pointer(&editor->exporting, g_free);
}
