#include "editor/asking.h"

#include "base/file.h"
#include "editor/blocking_task.h"
#include "editor/files/document.h"

static void pending_drop(void *self) {
    Pending *pending = self;
    pending->editor->interface.open_questions--;
    g_free(pending->path);
    g_strfreev(pending->paths);
}

static void pending_call(void *self, Answer answer) {
    const Pending *pending = self;
    if (pending->resume)
        pending->resume(pending, answer);
}

static const ReplyVTable pending_vtable = {.any = VTABLE_HEAD_OF(Pending, pending_drop),
                                           .call = pending_call};

static BoxReply reply_of(Editor *editor, Pending pending) {
    pending.editor = editor;
    editor->interface.open_questions++;
    return (BoxReply){.any = box_from(&pending_vtable.any, &pending)};
}

void ask(Editor *editor, Question question, Pending pending) {
    dialogs_ask(editor->dialogs, &question, reply_of(editor, pending));
}

void ask_for_file(Editor *editor, FilePurpose purpose, const char *start, Pending pending) {
    dialogs_choose_file(editor->dialogs, purpose, start, reply_of(editor, pending));
}

void ask_to_pick(Editor *editor, const char *title, const char *rows, Pending pending) {
    ask(editor, (Question){.title = title, .detail = rows}, pending);
}

void tell(Editor *editor, const char *title, const char *detail) {
    ask(editor, (Question){title, detail, {"OK"}}, (Pending){0});
}

void tell_losses(Editor *editor, const char *losses) {
    if (losses)
        tell(editor, "Not everything could be used", losses);
}

void tell_unread(Editor *editor, const char *title, const GError *error) {
    if (task_was_stopped(error))
        editor_notify(editor, "Stopped. %s", title);
    else
        tell(editor, title, error->message);
}

bool refuse_if_source(Editor *editor, const char *path) {
    const bool is_source = document_is_from(editor, path) && !document_source_format(editor);
    if (is_source)
        tell(editor, "Choose another name",
             "The file that this drawing came from is never written to.");
    return is_source;
}

static void on_replace_answered(const Pending *pending, Answer answer) {
    if (answer.choice == 1)
        pending->write(pending->editor, pending->path, pending->then);
}

void ask_to_write(const Pending *pending, const char *path, const char *ending) {
    Editor *editor = pending->editor;
    g_autofree char *whole = g_strconcat(path, file_has_ending(path, ending) ? "" : ending, NULL);
    g_autofree char *name = g_filename_display_basename(whole);
    g_autofree char *title = g_strdup_printf("Replace “%s”?", name);
    if (refuse_if_source(editor, whole))
        return;
    if (!g_file_test(whole, G_FILE_TEST_EXISTS) ||
        (editor->document.path && file_is_same(whole, editor->document.path)))
        pending->write(editor, whole, pending->then);
    else
        ask(editor,
            (Question){title,
                       "A file of that name is already there. What it holds will be lost.",
                       {"Cancel", "Replace"}},
            (Pending){on_replace_answered, .then = pending->then, .path = g_strdup(whole),
                      .write = pending->write});
}
