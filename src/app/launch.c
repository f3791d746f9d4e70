#include "app/launch.h"

#include "app/ending.h"
#include "app/terminal.h"
#include "app/window.h"
#include "base/file.h"
#include "editor/asking.h"
#include "editor/commands/commands.h"
#include "editor/files/document.h"
#include "editor/files/libraries.h"
#include "formats/excalidraw/library.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Leaves a mark, so that it says yes only once. */
static bool take_first_start(const char *folder) {
    g_autofree char *mark = g_build_filename(folder, "tour-shown", NULL);
    if (g_file_test(mark, G_FILE_TEST_EXISTS))
        return false;
    /* With a read-only home, every start is the first. */
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(mark, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    return true;
}

static bool is_missing(const char *path) {
    return path && strcmp(path, "-") != 0 && access(path, F_OK) != 0 && errno == ENOENT;
}

static Loaded load_or_start(const char *path, GError **error) {
    if (file_has_ending(path, LIBRARY_ENDING) && !is_missing(path))
        return (Loaded){0};
    g_autofree char *folder = g_path_get_dirname(path);
    if (!is_missing(path) || !file_has_ending(path, DRAWING_ENDING) || is_missing(folder))
        return document_load(path, error);
    Drawing *drawing = drawing_new();
    drawing->is_native = true;
    return (Loaded){g_canonicalize_filename(path, NULL), .drawing = drawing};
}

static void load_settings(Editor *editor) {
    g_autofree char *path =
        g_build_filename(g_get_user_config_dir(), "dyndraw", "settings.ini", NULL);
    g_autoptr(GError) error = NULL;
    if (settings_load(&editor->settings, path, &error) || !error)
        return;
    complain(EXIT_SUCCESS, error->message);
    tell(editor, "A setting was not understood", error->message);
}

typedef struct {
    Editor *editor;
    const Options *options;
    bool is_loaded;
    Loaded loaded;
    GError *error;
} Start;

static void start_finish(Start *start) {
    loaded_finish(&start->loaded);
    g_clear_error(&start->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Start, start_finish)

static void load_once(Start *start) {
    if (!start->options->file || start->is_loaded)
        return;
    start->is_loaded = true;
    start->loaded = load_or_start(start->options->file, &start->error);
    if (start->error && !task_was_stopped(start->error))
        complain(EXIT_FAILURE, start->error->message);
}

static void open_task(void *data) {
    Start *start = data;
    load_once(start);
    if (task_was_stopped(start->error))
        tell_unread(start->editor, "The file did not open", start->error);
    else if (!install_if_library(start->editor, start->options->file) &&
             !document_show(start->editor, &start->loaded))
        document_report_failed_start(start->editor, start->error);
    loaded_finish(&start->loaded);
}

static void recover_task(void *data) {
    const Start *start = data;
    const bool is_first = take_first_start(start->editor->document.autosave.folder);
    if (start->options->lessons)
        command_run(command_named("lessons"), start->editor);
    else if (start->options->tour || (!autosave_recover(start->editor, NULL) && is_first))
        command_run(command_named("tour"), start->editor);
}

static void start_editor(Start *start) {
    Editor *editor = start->editor;
    const Options *options = start->options;
    g_autofree char *state = g_build_filename(g_get_user_state_dir(), "dyndraw", NULL);
    autosave_start(editor, state);
    /* Unlike /tmp, this outlasts a restart. */
    autosave_set_spare(editor, g_getenv("TMPDIR") ? g_get_tmp_dir() : "/var/tmp");
    load_settings(editor);
    if (options->file)
        blocking_task_run_on_file("Opening", options->file, open_task, start);
    else
        blocking_task_run("Starting", recover_task, start);
    autosave_offer_orphans(editor);
    if (options->play)
        editor_set_playing(editor, true);
    if (options->overlay && !editor->inspector.is_open)
        command_run(command_named("overlay"), editor);
    if (options->refusals &&
        editor->interface.open_questions > 0) /* one dialog would replace the other */
        editor_notify(editor, "A plug-in was refused. Reloading the plug-ins says why");
    else if (options->refusals)
        tell(editor, "A plug-in was refused", options->refusals);
}

static bool is_plain_file(const char *path) {
    return path && strcmp(path, "-") != 0 && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

int launch(const Options *options) {
    g_auto(Start) start = {.options = options};
    if (!is_plain_file(options->file)) /* a pipe may never end, and must not leave a window stuck */
        load_once(&start);
    if (start.error && is_missing(options->file))
        return EXIT_FAILURE;
    g_autoptr(GError) display_error = NULL;
    AppWindow *window = window_open(options->ui_scale, &display_error);
    if (!window) {
        load_once(&start); /* a bad file is the more useful complaint */
        return start.error ? EXIT_FAILURE : complain(EXIT_FAILURE, display_error->message);
    }

    g_autoptr(Shell) shell = shell_new(window_clipboard(window));
    Editor *editor = start.editor = shell_editor(shell);
    const uint32_t first_generation = editor->document.generation;
    BoxBusyIndicator indicator = window_new_indicator(window, &editor->settings);
    blocking_tasks_set_indicator(indicator.ref);
    ending_guard(shell);
    start_editor(&start);
    if (!window_run(window, shell, &display_error)) /* as Xlib does: SDL cannot now be shut down */
        exit(complain(EXIT_FAILURE, display_error->message));
    ending_unguard();
    blocking_tasks_set_indicator((DynBusyIndicator){0});
    box_drop(&indicator.any);
    window_close(window);
    return start.error && editor->document.generation == first_generation ? EXIT_FAILURE
                                                                          : EXIT_SUCCESS;
}
