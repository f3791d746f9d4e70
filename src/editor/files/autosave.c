#include "editor/files/autosave.h"

#include "editor/blocking_task.h"
#include "editor/files/document.h"

#include <sys/stat.h>
#include <unistd.h>

enum { PAUSE_MS = 200, RETRY_MS = 10000 };

/* An object in an edit takes about this many times as long to record as one in a whole drawing. */
enum { EDIT_COST = 5, MANY_EDITED = 5000 };

void autosave_start(Editor *editor, const char *state_folder) {
    g_free(editor->document.autosave.folder);
    editor->document.autosave.folder = g_strdup(state_folder);
}

void autosave_set_spare(Editor *editor, const char *shared_folder) {
    g_free(editor->document.autosave.spare);
    editor->document.autosave.spare = g_strdup_printf("%s/dyndraw-%u", shared_folder, getuid());
}

/* Another user may have taken the name first. */
static bool is_private(const char *folder) {
    struct stat status;
    return folder && lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) &&
           status.st_uid == getuid() && (status.st_mode & 077) == 0;
}

static char *usual_folder(const Autosave *autosave) {
    return g_build_filename(autosave->folder, "journals", NULL);
}

static char *folder_to_write(const Autosave *autosave) {
    g_autofree char *usual = usual_folder(autosave);
    if (!autosave->spare || (g_mkdir_with_parents(usual, 0700) == 0 && access(usual, W_OK) == 0))
        return g_steal_pointer(&usual);
    (void)mkdir(autosave->spare, 0700);
    return g_strdup(is_private(autosave->spare) ? autosave->spare : usual);
}

GStrv autosave_folders(const Autosave *autosave) {
    GStrv folders = g_new0(char *, 3);
    folders[0] = autosave->folder ? usual_folder(autosave) : NULL;
    folders[1] = autosave->folder && is_private(autosave->spare) ? g_strdup(autosave->spare) : NULL;
    return folders;
}

static void open_journal(Editor *editor, JournalFile *file, GBytes *saved) {
    g_autofree char *folder = folder_to_write(&editor->document.autosave);
    const Provenance origin = {editor->document.path, editor->document.source,
                               editor->document.watch.stamp};
    editor->document.autosave.journal = journal_new(file ? file : journal_file_new(folder),
                                                    editor->document.drawing, origin, saved);
}

void autosave_resume(Editor *editor, JournalFile *file, GBytes *whole) {
    open_journal(editor, file, whole);
    journal_record(editor->document.autosave.journal);
}

void autosave_discard(Editor *editor) {
    editor->document.autosave.holds_draft = editor->document.autosave.is_for_file =
        editor->document.autosave.is_behind = false;
    if (editor->document.autosave.journal)
        journal_clear(editor->document.autosave.journal);
    g_clear_pointer(&editor->document.autosave.journal, journal_free);
    banner_close(editor, BANNER_RECOVERED);
}

void autosave_rebase(Editor *editor, GBytes *saved) {
    autosave_discard(editor);
    if (editor->document.autosave.folder)
        open_journal(editor, NULL, saved);
}

static void record_task(void *data) {
    const Editor *editor = data;
    if (document_has_edits(editor) || document_is_unsaved(editor))
        journal_record(editor->document.autosave.journal);
    else
        journal_clear(editor->document.autosave.journal);
}

/* Work that the user has stopped is not pressed on them again at once. */
static void update_journal(Editor *editor) {
    Autosave *autosave = &editor->document.autosave;
    autosave->is_behind = !blocking_task_try("Keeping the unsaved changes", record_task, editor);
    autosave->has_earlier_edits = false;
    autosave->next_at = editor->input.now + (autosave->is_behind ? RETRY_MS : PAUSE_MS);
}

void autosave_start_over(Editor *editor) {
    if (!editor->document.autosave.folder)
        return;
    if (editor->play)
        scene_swap_open(editor->scene);
    if (!editor->document.autosave.journal)
        open_journal(editor, NULL, NULL);
    journal_start_over(editor->document.autosave.journal);
    update_journal(editor);
    if (editor->play)
        scene_swap_open(editor->scene);
}

void autosave_follow_file(Editor *editor) {
    const bool is_changed = watch_finds_file_changed(&editor->document.watch);
    if (is_changed != editor->document.autosave.is_for_file && !document_has_edits(editor))
        autosave_start_over(editor);
    editor->document.autosave.is_for_file = is_changed;
}

static bool has_edits(const Editor *editor) {
    const Autosave *autosave = &editor->document.autosave;
    return autosave->folder && !editor->play && !autosave->holds_draft &&
           (scene_has_edited(editor->scene) || autosave->is_behind);
}

void autosave_record(Editor *editor) {
    Autosave *autosave = &editor->document.autosave;
    if (!has_edits(editor))
        return;
    if (!autosave->journal)
        open_journal(editor, NULL, NULL);
    const size_t edited = scene_edited_count(editor->scene);
    if (edited > MANY_EDITED && EDIT_COST * edited > scene_count(editor->scene))
        journal_start_over(autosave->journal);
    update_journal(editor);
}

static void notice_failure(Editor *editor) {
    static const BannerChoice choices[] = {{.label = "OK"}, {0}};
    Autosave *autosave = &editor->document.autosave;
    const int failure =
        autosave->journal ? journal_file_take_failure(journal_file(autosave->journal)) : 0;
    if (!failure)
        return;
    journal_start_over(autosave->journal);
    autosave->next_at = editor->input.now + RETRY_MS;
    g_autofree char *name = file_display_name(autosave->folder);
    if (!autosave->has_failed)
        banner_show(editor, BANNER_JOURNAL, choices,
                    "Unsaved edits would not survive a crash, so save often. %s: %s", name,
                    g_strerror(failure));
    autosave->has_failed = true;
}

void autosave_flush(Editor *editor) {
    notice_failure(editor);
    autosave_record(editor);
    if (editor->document.autosave.journal)
        journal_file_wait(journal_file(editor->document.autosave.journal));
    notice_failure(editor);
}

void autosave_stop(Editor *editor) {
    autosave_flush(editor);
    g_clear_pointer(&editor->document.autosave.journal, journal_free);
    g_clear_pointer(&editor->document.autosave.folder, g_free);
    g_clear_pointer(&editor->document.autosave.spare, g_free);
}

void autosave_leave_play(Editor *editor) {
    g_array_unref(scene_take_edited(editor->scene));
}

/* A drag is recorded when it ends. */
static bool wants_to_record(const Editor *editor) {
    return has_edits(editor) &&
           (!editor_is_dragging(editor) || editor->document.autosave.has_earlier_edits);
}

void autosave_tick(Editor *editor) {
    notice_failure(editor);
    if (wants_to_record(editor) && editor->input.now >= editor->document.autosave.next_at)
        autosave_record(editor);
}

int64_t autosave_next_tick(const Editor *editor) {
    const Autosave *autosave = &editor->document.autosave;
    if (wants_to_record(editor))
        return MAX(autosave->next_at, editor->input.now + 1);
    return autosave->journal && journal_file_has_news(journal_file(autosave->journal))
               ? editor->input.now + PAUSE_MS
               : TIME_NEVER;
}
