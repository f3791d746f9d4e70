#include "ui/shell_state.h"

#include "editor/files/document.h"
#include "ui/kit/beside.h"
#include "ui/panels/bars.h"
#include "ui/panels/menus.h"
#include "ui/panels/welcome.h"

Shell *shell_new(DynClipboard clipboard) {
    Shell *shell = g_new0(Shell, 1);
    shell->editor = editor_new(clipboard, modal_slot_dialogs(&shell->modal));
    shell->screen = (View){.scale = 1, .zoom = 1};
    shell->theme = theme_light;
    shell->popovers = popovers_new();
    shell->ui = (Ui){scene_new(&shell->theme), .theme = &shell->theme, .editor = shell->editor,
                     .stops = g_array_new(FALSE, FALSE, sizeof(Stop))};
    shell->ui.host = host_new(shell->ui.scene, &shell->screen, clipboard, FOCUS_ONLY_FOR_TEXT);
    shell->compositor = compositor_new(shell->ui.scene);
    vec_push(&shell->panels, layers_panel_new().any);
    vec_push(&shell->panels, property_panel_new().any);
    vec_push(&shell->panels, find_bar_new().any);
    vec_push(&shell->panels, format_bar_new().any);
    vec_push(&shell->panels, background_panel_new().any);
    vec_push(&shell->panels, variables_panel_new().any);
    vec_push(&shell->panels, formula_help_new().any);
    const BoxPanel overlay = overlay_panel_new();
    shell->overlay = overlay.ref;
    vec_push(&shell->panels, overlay.any);
    return shell;
}

void shell_free(Shell *shell) {
    modal_slot_finish(&shell->modal);
    composing_finish(&shell->composing);
    vec_finish(&shell->panels);
    box_drop(&shell->popovers.any);
    compositor_free(shell->compositor);
    g_clear_pointer(&shell->ui.monitor, monitor_free);
    host_free(shell->ui.host);
    scene_free(shell->ui.scene);
    g_array_unref(shell->ui.stops);
    g_free(shell->ui.tooltip);
    editor_free(shell->editor);
    g_free(shell);
}

Editor *shell_editor(const Shell *shell) {
    return shell->editor;
}

Monitor *shell_monitor(const Shell *shell) {
    return shell->ui.monitor;
}

void shell_update_monitor(Shell *shell) {
    if (!shell->editor->inspector.is_open) {
        g_clear_pointer(&shell->ui.monitor, monitor_free);
    } else if (!shell->ui.monitor) {
        shell->ui.monitor = monitor_new();
        shell->shown_generation = 0; /* so that it sees all that is in view draw itself */
    }
}

static void update_room(const Shell *shell) {
    const Editor *editor = shell->editor;
    const Size window = shell->screen.size;
    const double left = layers_panel_edge(editor);
    const double right = editor->inspector.is_open ? overlay_panel_box(editor, window).x : window.w;
    const Rect room =
        rect_inset((Rect){left, 0, MAX(right - left, 0), window.h}, 20, BELOW_BARS + 12);
    const double covered = (editor->inspector.is_open && !overlay_inspects_controls(editor)) ||
                                   editor->play || editor->settings.fold_panel
                               ? 0
                               : UI_MARGIN + PROPERTIES_WIDTH;
    editor_set_window(shell->editor, window, shell->screen.scale, room,
                      (Rect){room.x, room.y, MAX(room.w - covered, 1), room.h});
}

static void update_theme(Shell *shell) {
    if (shell->is_dark == shell->editor->settings.dark)
        return;
    shell->is_dark = !shell->is_dark;
    shell->theme = shell->is_dark ? theme_dark : theme_light;
    for (size_t i = 0; i < scene_count(shell->ui.scene); i++)
        scene_redraw(shell->ui.scene, scene_node(shell->ui.scene, i)->id);
}

static void build_panel(Shell *shell, DynPanel panel) {
    panel.vtable->build(panel.data, &shell->ui);
}

static void build_cover(Shell *shell) {
    shell->cover_start = shell->ui.placed;
    if (modal_slot_is_open(&shell->modal))
        modal_slot_build(&shell->modal, &shell->ui);
    else
        build_panel(shell, shell->popovers.ref);
}

/* The overlay lies under the scrim, unless it is inspecting what lies on that. */
static void build_top_layers(Shell *shell) {
    const bool is_covered = shell_is_covered(shell);
    const bool is_over_scrim = is_covered && overlay_inspects_controls(shell->editor);
    const bool dims =
        modal_slot_is_open(&shell->modal) || shell->editor->interface.popover == POPOVER_SHORTCUTS;
    shell->overlay_is_raised &= is_over_scrim;
    if (!is_over_scrim)
        build_panel(shell, shell->overlay);
    if (is_covered)
        ui_scrim(&shell->ui, dims ? UI_DIMMED : COLOR_NONE);
    if (is_over_scrim && !shell->overlay_is_raised)
        build_panel(shell, shell->overlay);
    build_cover(shell);
    if (shell->overlay_is_raised)
        build_panel(shell, shell->overlay);
}

void shell_run_pass(Shell *shell, const HostReport *report) {
    Ui *ui = &shell->ui;
    TRACE_TO(report ? trace_observer : NULL); /* only an acting pass is an event's doing */
    if (!report)
        shell_update_monitor(shell);
    update_room(shell);
    update_theme(shell);
    editor_set_under_dialog(shell->editor, modal_slot_is_open(&shell->modal));
    ui_begin(ui, report);
    bars_build(ui);
    if (!shell_is_covered(shell))
        welcome_build(ui);
    for (size_t i = 0; i + 1 < shell->panels.length; i++)
        build_panel(shell, shell_panel_at(shell, i));
    build_top_layers(shell);
    ui_end(ui);
    if (!host_edited_text(ui->host)) /* the field may have gone without being left */
        editor_drop_draft(shell->editor);
}

const Scene *shell_controls(Shell *shell) {
    shell_run_pass(shell, NULL);
    return shell->ui.scene;
}

void shell_resize(Shell *shell, int width, int height, double scale) {
    shell->screen.scale = scale;
    shell->screen.size = shell->ui.window = (Size){width / scale, height / scale};
    update_room(shell);
}

void shell_dismiss_dialog(Shell *shell) {
    modal_slot_finish(&shell->modal);
}

char *shell_title(const Shell *shell) {
    g_autofree char *name = document_name(shell->editor);
    return g_strdup_printf("%s%s - dyndraw", document_is_unsaved(shell->editor) ? "*" : "", name);
}
