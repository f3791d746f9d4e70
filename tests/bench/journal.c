/* What the journal costs the window. Its own thread does the writing. */
#include "bench.h"

#include "editor/files/document.h"

static void move_and_record(int number) {
    editor_begin(app.editor);
    scene_edit_node(app.editor->scene, scene_count(app.editor->scene) - 1)->y = number + 1;
    editor_commit(app.editor);
    journal_record(app.editor->document.autosave.journal);
}

static double move_one(void) {
    return median_step(move_and_record);
}

static double move_all(void) {
    press_keys("Ctrl+a Right");
    return TIME_OF(autosave_record(app.editor));
}

static double with_journal(size_t count, double (*timed)(void)) {
    g_autoptr(TempFolder) folder = temp_folder_new();
    open_diagram(count, "", "");
    g_autoptr(GBytes) saved = document_serialize(app.editor);
    autosave_start(app.editor, folder);
    autosave_rebase(app.editor, saved);
    const double time = timed();
    autosave_stop(app.editor);
    return time;
}

static double write_one(size_t count) {
    return with_journal(count, move_one);
}

static double write_all(size_t count) {
    return with_journal(count, move_all);
}

const Job journal_jobs[] = {
    {"journal write", write_one},
    {"journal write, everything moved", write_all},
    {0},
};
