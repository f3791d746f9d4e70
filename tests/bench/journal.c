/* What the journal costs the window. Its own thread does the writing. */
#include "bench.h"

#include "editor/document.h"

static void move_and_record(int number) {
    editor_begin(app.editor);
    scene_edit_node(app.editor->scene, scene_count(app.editor->scene) - 1)->y = number + 1;
    editor_commit(app.editor);
    journal_record(app.editor->keeping.journal);
}

static double write_journal(size_t count) {
    g_autoptr(TempFolder) folder = temp_folder_new();
    open_diagram(count, "", "");
    g_autoptr(GBytes) saved = document_serialize(app.editor);
    keeping_start(app.editor, folder);
    keeping_rebase(app.editor, saved);
    const double time = median_step(move_and_record);
    keeping_stop(app.editor);
    return time;
}

const Job journal_jobs[] = {{"journal write", write_journal}, {0}};
