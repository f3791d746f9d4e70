#include "app/launch.h"

#include "app/window.h"
#include "editor/asking.h"
#include "editor/commands.h"
#include "editor/document.h"
#include "formats/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Leaves a mark, so that it says yes only once. */
static bool take_first_start(void) {
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "dyndraw", NULL);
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

static Drawing *open_or_start(const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (!is_missing(path) || !file_has_ending(path, DRAWING_ENDING) || is_missing(folder))
        return drawing_open(path, error);
    Drawing *drawing = drawing_new();
    drawing->is_native = true;
    return drawing;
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

static void start(Editor *editor, const Options *options, Drawing *drawing, const GError *error) {
    load_settings(editor);
    if (drawing)
        editor_set_drawing(editor, drawing, strcmp(options->file, "-") == 0 ? NULL : options->file);
    else if (error)
        document_report_failed_start(editor, error);
    else if (take_first_start() || options->tour)
        command_run(command_named("tour"), editor);
    if (options->play)
        editor_set_playing(editor, true);
    if (options->overlay)
        command_run(command_named("overlay"), editor);
}

int launch(const Options *options, char *refusals) {
    g_autoptr(GError) error = NULL, display_error = NULL;
    g_autoptr(Drawing) drawing = options->file ? open_or_start(options->file, &error) : NULL;
    if (error)
        complain(EXIT_FAILURE, error->message);
    if (error && is_missing(options->file))
        return EXIT_FAILURE;
    AppWindow *window = window_open(options->ui_scale, &display_error);
    if (!window)
        return error ? EXIT_FAILURE : complain(EXIT_FAILURE, display_error->message);

    g_autoptr(Shell) shell = shell_new(window_clipboard());
    const Editor *editor = shell_editor(shell);
    const uint32_t first_generation = editor->generation;
    start(shell_editor(shell), options, g_steal_pointer(&drawing), error);
    if (refusals && !error)
        tell(shell_editor(shell), "A plug-in was refused", refusals);
    window_run(window, shell);
    window_close(window);
    return error && editor->generation == first_generation ? EXIT_FAILURE : EXIT_SUCCESS;
}
