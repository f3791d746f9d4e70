/* Brings back what other windows left in their journals. */
#include "editor/blocking_task.h"
#include "editor/files/document.h"

static void offer_to_discard(Editor *editor, Stamp on_disk) {
    static const BannerChoice choices[] = {{.label = "Keep"}, {"Discard", document_revert}, {0}};
    const char *more = !editor->document.path || on_disk == editor->document.watch.stamp ? ""
                       : on_disk ? " The file has changed since."
                                 : " The file has gone since.";
    banner_show(editor, BANNER_RECOVERED, choices, "Unsaved changes were recovered.%s", more);
}

/* The crash may have come in a save. */
static void clear_up_beside(const char *path) {
    g_autofree char *target = file_link_target(path), *folder = g_path_get_dirname(target);
    file_remove_drafts(folder);
}

/* Returns false, and removes the journal, if the crash came just after a save. */
static bool show(Editor *editor, Recovered *found) {
    const char *path = found->origin.path;
    if (path)
        clear_up_beside(path);
    g_autoptr(GBytes) on_disk = path ? file_read_plain(path, NULL) : NULL;
    task_begin_stoppable();
    g_autoptr(GBytes) whole = drawing_serialize(found->drawing);
    if (!task_end_stoppable(NULL))
        g_clear_pointer(&whole, g_bytes_unref);
    if (on_disk && whole && g_bytes_equal(on_disk, whole)) {
        journal_file_remove(found->file);
        return false;
    }
    editor_set_drawing(editor, g_steal_pointer(&found->drawing), path);
    editor->document.source = g_steal_pointer(&found->origin.source);
    history_mark_unsaved(&editor->document.history);
    watch_start(editor, found->origin.stamp);
    autosave_resume(editor, g_steal_pointer(&found->file), whole);
    offer_to_discard(editor, bytes_stamp(on_disk));
    return true;
}

static bool recover(Editor *editor, const Provenance *wanted) {
    g_auto(GStrv) folders = autosave_folders(&editor->document.autosave);
    for (char **folder = folders; *folder;) {
        g_auto(Recovered) found = {0};
        task_begin_stoppable();
        const bool is_found = journal_recover(*folder, wanted, &found);
        if (!task_end_stoppable(NULL) || !is_found)
            folder++;
        else if (show(editor, &found))
            return true;
    }
    return false;
}

bool autosave_recover(Editor *editor, const Provenance *wanted) {
    const bool is_recovered = recover(editor, wanted);
    if (is_recovered)
        autosave_offer_orphans(editor);
    return is_recovered;
}

static void add_row(GString *rows, const char *journal, const char *origin) {
    g_autofree char *name = g_filename_display_basename(*origin ? origin : "Untitled");
    g_autoptr(GDateTime) time =
        g_date_time_new_from_unix_local(journal_file_time(journal) / G_USEC_PER_SEC);
    g_autofree char *when = time ? g_date_time_format(time, "%F %R") : g_strdup("");
    g_string_append_printf(rows, "%s%s\t%s", rows->len > 0 ? "\n" : "",
                           g_strdelimit(name, "\t\n", ' '), when);
}

/* The paths of the journals that have no owner, with a row for each. */
static GStrv find_orphans(const Editor *editor, GString *rows) {
    g_autoptr(GStrvBuilder) orphans = g_strv_builder_new();
    g_auto(GStrv) folders = autosave_folders(&editor->document.autosave);
    for (char **folder = folders; *folder; folder++) {
        g_autoptr(GPtrArray) paths = journal_files_in(*folder);
        for (guint i = 0; i < paths->len; i++) {
            g_autofree char *origin = journal_orphan_name(paths->pdata[i]);
            if (!origin)
                continue;
            g_strv_builder_add(orphans, paths->pdata[i]);
            add_row(rows, paths->pdata[i], origin);
        }
    }
    return g_strv_builder_end(orphans);
}

static void recover_task(void *data) {
    Editor *editor = data;
    g_autofree char *path = g_steal_pointer(&editor->document.path_to_open);
    g_autoptr(GError) error = NULL;
    g_auto(Recovered) found = {0};
    task_begin_stoppable();
    if (!journal_recover_file(path, &found))
        file_fail(path, "another window has taken it, or it is damaged", &error);
    if (!task_end_stoppable(&error) || error)
        tell_unread(editor, "The changes were not recovered", error);
    else if (!show(editor, &found))
        editor_notify(editor, "Those changes are already in their file");
}

static void recover_picked(Editor *editor) {
    blocking_task_run("Recovering", recover_task, editor);
    autosave_offer_orphans(editor);
}

static void on_picked(const Pending *pending, Answer answer) {
    Editor *editor = pending->editor;
    if (answer.choice == CHOICE_CANCEL)
        return;
    g_free(editor->document.path_to_open);
    editor->document.path_to_open = g_strdup(pending->paths[answer.choice]);
    document_once_safe(editor, recover_picked);
}

static void pick_orphan(Editor *editor) {
    g_autoptr(GString) rows = g_string_new(NULL);
    g_auto(GStrv) orphans = find_orphans(editor, rows);
    autosave_offer_orphans(editor); /* the banner stays for as long as there are any */
    if (*orphans)
        ask_to_pick(editor, "Recover unsaved changes", rows->str,
                    (Pending){on_picked, .paths = g_steal_pointer(&orphans)});
    else
        editor_notify(editor, "Other windows have recovered them");
}

void autosave_offer_orphans(Editor *editor) {
    static const BannerChoice choices[] = {{"Recover…", pick_orphan}, {.label = "Later"}, {0}};
    g_autoptr(GString) rows = g_string_new(NULL);
    g_auto(GStrv) orphans = find_orphans(editor, rows);
    const guint count = g_strv_length(orphans);
    if (count == 0)
        banner_close(editor, BANNER_ORPHANS);
    else
        banner_show(editor, BANNER_ORPHANS, choices,
                    "%u other drawing%s unsaved changes from an earlier window.", count,
                    count == 1 ? " has" : "s have");
}
