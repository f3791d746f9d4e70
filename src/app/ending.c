#include "app/ending.h"

#include "editor/blocking_task.h"

#include <glib-unix.h>
#include <stdlib.h>

static const int ENDING_SIGNALS[] = {SIGTERM, SIGINT, SIGHUP};

static guint sources[G_N_ELEMENTS(ENDING_SIGNALS)];
static Editor *guarded;

/* It hears the same signals, for a blocking task to look at while the main loop stands still. */
static GMainContext *lookout;

static gboolean go_on_looking(void *unused) {
    (void)unused;
    return G_SOURCE_CONTINUE;
}

static void look_out_for(int signal_number) {
    g_autoptr(GSource) source = g_unix_signal_source_new(signal_number);
    g_source_set_callback(source, go_on_looking, NULL, NULL);
    g_source_attach(source, lookout);
}

bool ending_is_due(void) {
    return lookout && g_main_context_iteration(lookout, FALSE);
}

/* Nobody may be there to answer, so unsaved edits are left to the journal, if it works. */
static gboolean on_told_to_end(void *shell) {
    Editor *editor = shell_editor(shell);
    (void)ending_is_due(); /* or it would stop the blocking tasks that keep the edits */
    shell_request_close(shell);
    autosave_flush(editor);
    editor->wants_to_quit = editor->wants_to_quit || !editor->document.autosave.has_failed;
    return G_SOURCE_CONTINUE;
}

/* Xlib calls exit() when it loses its server. */
static void flush_at_exit(void) {
    blocking_task_await();
    blocking_tasks_set_indicator((DynBusyIndicator){0});
    if (!guarded)
        return;
    if (editor_is_dragging(guarded)) /* which may have changed only what is in view */
        editor_interrupt(guarded);
    autosave_flush(guarded);
}

void ending_guard(Shell *shell) {
    lookout = g_main_context_new();
    for (size_t i = 0; i < G_N_ELEMENTS(ENDING_SIGNALS); i++) {
        struct sigaction inherited;
        if (sigaction(ENDING_SIGNALS[i], NULL, &inherited) != 0 || inherited.sa_handler == SIG_IGN)
            continue;
        sources[i] = g_unix_signal_add(ENDING_SIGNALS[i], on_told_to_end, shell);
        look_out_for(ENDING_SIGNALS[i]);
    }
    /* A session's log often goes with its display, and Xlib writes to that before it exits. */
    (void)signal(SIGPIPE, SIG_IGN);
    guarded = shell_editor(shell);
    (void)atexit(flush_at_exit);
}

void ending_unguard(void) {
    guarded = NULL;
    g_clear_pointer(&lookout, g_main_context_unref);
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        g_clear_handle_id(&sources[i], g_source_remove);
}
