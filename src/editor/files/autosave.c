#include "editor/files/autosave.h"

#include "editor/blocking_task.h"
#include "editor/files/document.h"

#include <sys/stat.h>
#include <unistd.h>

enum { PAUSE_MS = 200, RETRY_MS = 10000 };

/* An object in an edit takes about this many times as long to record as one in a whole drawing. */
enum { EDIT_COST = 5, MANY_EDITED = 5000 };

void keeping_start(Editor *editor, const char *state_folder) {
    g_free(editor->keeping.folder);
    editor->keeping.folder = g_strdup(state_folder);
}

void keeping_set_spare(Editor *editor, const char *shared_folder) {
    g_free(editor->keeping.spare);
    editor->keeping.spare = g_strdup_printf("%s/dyndraw-%u", shared_folder, getuid());
}

/* Another user may have taken the name first. */
static bool is_private(const char *folder) {
    struct stat status;
    return folder && lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) &&
           status.st_uid == getuid() && (status.st_mode & 077) == 0;
}

static char *usual_folder(const Keeping *keeping) {
    return g_build_filename(keeping->folder, "journals", NULL);
}

static char *folder_to_write(const Keeping *keeping) {
    g_autofree char *usual = usual_folder(keeping);
    if (!keeping->spare || (g_mkdir_with_parents(usual, 0700) == 0 && access(usual, W_OK) == 0))
        return g_steal_pointer(&usual);
    (void)mkdir(keeping->spare, 0700);
    return g_strdup(is_private(keeping->spare) ? keeping->spare : usual);
}

GStrv keeping_folders(const Keeping *keeping) {
    GStrv folders = g_new0(char *, 3);
    folders[0] = keeping->folder ? usual_folder(keeping) : NULL;
    folders[1] = keeping->folder && is_private(keeping->spare) ? g_strdup(keeping->spare) : NULL;
    return folders;
}

static void open_journal(Editor *editor, JournalFile *file, GBytes *saved) {
    g_autofree char *folder = folder_to_write(&editor->keeping);
    const Provenance origin = {editor->path, editor->source, editor->watch.stamp};
    editor->keeping.journal =
        journal_new(file ? file : journal_file_new(folder), editor->drawing, origin, saved);
}

void keeping_resume(Editor *editor, JournalFile *file, GBytes *whole) {
    open_journal(editor, file, whole);
    journal_record(editor->keeping.journal);
}

void keeping_discard(Editor *editor) {
    editor->keeping.holds_draft = editor->keeping.is_for_file = editor->keeping.is_behind = false;
    if (editor->keeping.journal)
        journal_clear(editor->keeping.journal);
    g_clear_pointer(&editor->keeping.journal, journal_free);
    banner_close(editor, BANNER_RECOVERED);
}

void keeping_rebase(Editor *editor, GBytes *saved) {
    keeping_discard(editor);
    if (editor->keeping.folder)
        open_journal(editor, NULL, saved);
}

static void record_chore(void *data) {
    const Editor *editor = data;
    if (document_has_edits(editor) || document_is_unsaved(editor))
        journal_record(editor->keeping.journal);
    else
        journal_clear(editor->keeping.journal);
}

/* Work that the user has stopped is not pressed on them again at once. */
static void update_journal(Editor *editor) {
    Keeping *keeping = &editor->keeping;
    keeping->is_behind = !chore_try("Keeping the unsaved changes", record_chore, editor);
    keeping->has_earlier_edits = false;
    keeping->next_at = editor->now + (keeping->is_behind ? RETRY_MS : PAUSE_MS);
}

void keeping_start_over(Editor *editor) {
    if (!editor->keeping.folder)
        return;
    if (editor->play)
        scene_swap_open(editor->scene);
    if (!editor->keeping.journal)
        open_journal(editor, NULL, NULL);
    journal_start_over(editor->keeping.journal);
    update_journal(editor);
    if (editor->play)
        scene_swap_open(editor->scene);
}

void keeping_follow_file(Editor *editor) {
    const bool is_changed = watch_finds_file_changed(&editor->watch);
    if (is_changed != editor->keeping.is_for_file && !document_has_edits(editor))
        keeping_start_over(editor);
    editor->keeping.is_for_file = is_changed;
}

static bool has_edits(const Editor *editor) {
    const Keeping *keeping = &editor->keeping;
    return keeping->folder && !editor->play && !keeping->holds_draft &&
           (scene_has_edited(editor->scene) || keeping->is_behind);
}

void keeping_record(Editor *editor) {
    Keeping *keeping = &editor->keeping;
    if (!has_edits(editor))
        return;
    if (!keeping->journal)
        open_journal(editor, NULL, NULL);
    const size_t edited = scene_edited_count(editor->scene);
    if (edited > MANY_EDITED && EDIT_COST * edited > scene_count(editor->scene))
        journal_start_over(keeping->journal);
    update_journal(editor);
}

static void notice_failure(Editor *editor) {
    static const BannerChoice choices[] = {{.label = "OK"}, {0}};
    Keeping *keeping = &editor->keeping;
    const int failure =
        keeping->journal ? journal_file_take_failure(journal_file(keeping->journal)) : 0;
    if (!failure)
        return;
    journal_start_over(keeping->journal);
    keeping->next_at = editor->now + RETRY_MS;
    g_autofree char *name = file_display_name(keeping->folder);
    if (!keeping->has_failed)
        banner_show(editor, BANNER_JOURNAL, choices,
                    "Unsaved edits would not survive a crash, so save often. %s: %s", name,
                    g_strerror(failure));
    keeping->has_failed = true;
}

void keeping_flush(Editor *editor) {
    notice_failure(editor);
    keeping_record(editor);
    if (editor->keeping.journal)
        journal_file_wait(journal_file(editor->keeping.journal));
    notice_failure(editor);
}

void keeping_stop(Editor *editor) {
    keeping_flush(editor);
    g_clear_pointer(&editor->keeping.journal, journal_free);
    g_clear_pointer(&editor->keeping.folder, g_free);
    g_clear_pointer(&editor->keeping.spare, g_free);
}

void keeping_leave_play(Editor *editor) {
    g_array_unref(scene_take_edited(editor->scene));
}

/* A drag is recorded when it ends. */
static bool wants_to_record(const Editor *editor) {
    return has_edits(editor) && (!editor_is_dragging(editor) || editor->keeping.has_earlier_edits);
}

void keeping_tick(Editor *editor) {
    notice_failure(editor);
    if (wants_to_record(editor) && editor->now >= editor->keeping.next_at)
        keeping_record(editor);
}

int64_t keeping_next_tick(const Editor *editor) {
    const Keeping *keeping = &editor->keeping;
    if (wants_to_record(editor))
        return MAX(keeping->next_at, editor->now + 1);
    return keeping->journal && journal_file_has_news(journal_file(keeping->journal))
               ? editor->now + PAUSE_MS
               : TIME_NEVER;
}
