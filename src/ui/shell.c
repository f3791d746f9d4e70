#include "ui/shell.h"

#include "editor/document.h"
#include "editor/marks.h"
#include "editor/snapping.h"
#include "render/compositor.h"
#include "scene/query.h"
#include "ui/hints.h"
#include "ui/menus.h"
#include "ui/modal.h"
#include "ui/monitor.h"
#include "ui/panels.h"
#include "ui/text_paste.h"

enum { TOOLTIP_DELAY_MS = 450, FLASH_STEP_MS = 33, CATCH_UP_MS = 50 };
static const Color PLAY_BACKDROP = 0xe9ebf2ff, DARK_PLAY_BACKDROP = 0x17181cff;

struct Shell {
    Editor *editor;
    Ui ui;
    Theme theme; /* the controls' scene points to it */
    bool is_dark;
    View screen; /* the interface's view, which never moves */
    ModalSlot modal;
    Compositor *compositor;
    uint32_t shown_generation;
    Vec panels;       /* of BoxPanel, back to front */
    DynPanel overlay; /* the last of those */
    BoxPanel popovers;
    bool pointer_is_on_ui;
    Id hovered;
    int64_t now, hovered_since;
};

Shell *shell_new(DynClipboard clipboard) {
    Shell *shell = g_new0(Shell, 1);
    shell->editor = editor_new(clipboard, modal_slot_dialogs(&shell->modal));
    shell->screen = (View){.scale = 1, .zoom = 1};
    shell->theme = theme_light;
    shell->popovers = popovers_new();
    shell->ui = (Ui){scene_new(&shell->theme), .theme = &shell->theme, .editor = shell->editor};
    shell->ui.host = host_new(shell->ui.scene, &shell->screen, clipboard, FOCUS_ONLY_FOR_TEXT);
    shell->compositor = compositor_new(shell->ui.scene);
    vec_push(&shell->panels, layers_panel_new().any);
    vec_push(&shell->panels, property_panel_new().any);
    vec_push(&shell->panels, find_bar_new().any);
    vec_push(&shell->panels, format_bar_new().any);
    const BoxPanel overlay = overlay_panel_new();
    shell->overlay = overlay.ref;
    vec_push(&shell->panels, overlay.any);
    return shell;
}

void shell_free(Shell *shell) {
    modal_slot_finish(&shell->modal);
    vec_finish(&shell->panels);
    box_drop(&shell->popovers.any);
    compositor_free(shell->compositor);
    g_clear_pointer(&shell->ui.monitor, monitor_free);
    host_free(shell->ui.host);
    scene_free(shell->ui.scene);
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

static void update_monitor(Shell *shell) {
    if (!shell->editor->overlay) {
        g_clear_pointer(&shell->ui.monitor, monitor_free);
    } else if (!shell->ui.monitor) {
        shell->ui.monitor = monitor_new();
        shell->shown_generation = 0; /* so that it sees all that is in view draw itself */
    }
}

static DynPanel panel_at(const Shell *shell, size_t i) {
    return (DynPanel){.any = shell->panels.items[i].ref};
}

static void update_room(const Shell *shell) {
    const Editor *editor = shell->editor;
    const Size window = shell->screen.size;
    const double left = editor->shows_layers && !editor->play ? UI_MARGIN + LAYERS_WIDTH : 0;
    const double right = editor->overlay ? overlay_panel_box(editor, window).x : window.w;
    const Rect room =
        rect_inset((Rect){left, 0, MAX(right - left, 0), window.h}, 20, BELOW_BARS + 12);
    const double covered = editor->overlay || editor->play ? 0 : UI_MARGIN + PROPERTIES_WIDTH;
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

static void run_pass(Shell *shell, const HostReport *report) {
    Ui *ui = &shell->ui;
    TRACE_TO(report ? trace_observer : NULL); /* only an acting pass is an event's doing */
    if (!report)
        update_monitor(shell);
    update_room(shell);
    update_theme(shell);
    ui_begin(ui, report);
    bars_build(ui);
    for (size_t i = 0; i < shell->panels.length; i++)
        panel_at(shell, i).vtable->build(panel_at(shell, i).data, ui);
    if (modal_slot_is_open(&shell->modal))
        modal_slot_build(&shell->modal, ui);
    else
        shell->popovers.vtable->build(shell->popovers.data, ui);
    ui_end(ui);
}

const Scene *shell_controls(Shell *shell) {
    run_pass(shell, NULL);
    return shell->ui.scene;
}

void shell_resize(Shell *shell, int width, int height, double scale) {
    shell->screen.scale = scale;
    shell->screen.size = shell->ui.window = (Size){width / scale, height / scale};
    update_room(shell);
}

static void act_on(Shell *shell, HostReport report) {
    if (!report.changed && !report.activated && !report.submitted && !report.left)
        return;
    run_pass(shell, &report);
    const Command command = shell->ui.command;
    modal_slot_settle(&shell->modal);
    if (command.name)
        command_run(&command, shell->editor);
}

/* The controls' calls are listed, but not counted with the drawing's. */
static HostReport send_to_controls(Shell *shell, const InputEvent *event) {
    const Monitor *monitor = shell->ui.monitor;
    TRACE_TO(monitor && trace_observer ? tracer_lister(monitor->tracer) : NULL);
    return host_handle(shell->ui.host, event);
}

static bool is_on_control(const Shell *shell, Point at) {
    TRACE_TO(NULL);
    return scene_pick(shell->ui.scene, at, 0) != SCENE_NONE;
}

/* A field that is being typed in takes effect before anything else happens. */
static void leave_controls(Shell *shell) {
    const Id edited = host_interaction(shell->ui.host)->edited;
    host_focus(shell->ui.host, 0);
    act_on(shell, (HostReport){.left = edited});
}

static bool is_covered(const Shell *shell) {
    return modal_slot_is_open(&shell->modal) || shell->editor->popover != POPOVER_NONE;
}

/* For keys and wheel turns that no control took, while a dialog or a menu is open. */
static void send_to_cover(Shell *shell, const InputEvent *event) {
    if (modal_slot_is_open(&shell->modal))
        modal_slot_handle(&shell->modal, &shell->ui, event);
    else
        shell->popovers.vtable->handle(shell->popovers.data, &shell->ui, event);
    modal_slot_settle(&shell->modal);
}

static void handle_pointer(Shell *shell, const InputEvent *event) {
    Editor *editor = shell->editor;
    Ui *ui = &shell->ui;
    if (editor_has_pointer(editor) && !is_covered(shell)) {
        editor_handle(editor, event);
        return;
    }
    const bool was_on_ui = shell->pointer_is_on_ui;
    shell->pointer_is_on_ui = host_has_pointer(ui->host) || is_on_control(shell, event->at);
    if (event->kind == INPUT_PRESS && shell->pointer_is_on_ui) {
        ui->clicks = event->clicks;
        editor_interrupt(editor);
        if (ui_is_scrim_at(ui, event->at))
            editor_close_popover(editor);
    }
    const HostReport report = send_to_controls(shell, event);
    act_on(shell, report);
    if (!shell->pointer_is_on_ui)
        editor_handle(editor, event);
    else if (!was_on_ui)
        editor_handle(editor, &(InputEvent){INPUT_LEAVE, event->time_ms, .at = event->at});
    if (event->kind == INPUT_WHEEL && !report.handled && is_covered(shell))
        send_to_cover(shell, event);
}

static bool panels_are_offered(const Shell *shell) {
    return !is_covered(shell) && !editor_has_pointer(shell->editor);
}

static bool offer_to_panel(Shell *shell, DynPanel panel, const InputEvent *event) {
    return panels_are_offered(shell) && panel.vtable->handle &&
           panel.vtable->handle(panel.data, &shell->ui, event);
}

/* The overlay has had its turn. */
static bool offer_to_panels(Shell *shell, const InputEvent *event) {
    for (size_t i = shell->panels.length - 1; i-- > 0;)
        if (offer_to_panel(shell, panel_at(shell, i), event))
            return true;
    return false;
}

static void handle_key(Shell *shell, const InputEvent *event) {
    Editor *editor = shell->editor;
    const bool has_focus =
        host_interaction(shell->ui.host)->focused || host_has_pointer(shell->ui.host);
    const bool tabs_in = input_is_key(event, KEY_TAB) && !editor->play && !editor->selection_before;
    if (has_focus || tabs_in || is_covered(shell)) {
        shell->ui.clicks = 1;
        const HostReport report = send_to_controls(shell, event);
        act_on(shell, report);
        if (report.handled)
            return;
    }
    const bool is_press = event->kind == INPUT_KEY && event->key != KEY_MODIFIER;
    if (is_press && is_covered(shell)) {
        send_to_cover(shell, event);
    } else if (is_press && has_focus) {
        leave_controls(shell);
        if ((event->modifiers & MOD_CTRL) || event->key >= KEY_F1)
            editor_handle(editor, event);
    } else if (event->kind == INPUT_KEY_UP || !is_covered(shell)) {
        editor_handle(editor, event);
    }
}

static void route(Shell *shell, const InputEvent *event) {
    if (event->kind == INPUT_TICK) {
        send_to_controls(shell, event);
        editor_handle(shell->editor, event);
        return;
    }
    if (offer_to_panels(shell, event))
        return;
    if (input_is_pointer(event))
        handle_pointer(shell, event);
    else
        handle_key(shell, event);
    if (shell->hovered != host_interaction(shell->ui.host)->hovered || event->kind != INPUT_MOVE)
        shell->hovered_since =
            event->kind == INPUT_MOVE ? shell->now : TIME_NEVER - TOOLTIP_DELAY_MS;
    shell->hovered = host_interaction(shell->ui.host)->hovered;
}

static void route_with_monitor(Shell *shell, const InputEvent *event) {
    Monitor *monitor = shell->ui.monitor;
    const Rect panel = overlay_panel_box(shell->editor, shell->screen.size);
    const EventSetting setting = {
        .is_for_overlay =
            input_is_pointer(event) && panels_are_offered(shell) && rect_contains(panel, event->at),
        .is_typing = host_interaction(shell->ui.host)->edited ||
                     host_interaction(shell->editor->host)->edited,
    };
    TRACE_TO(monitor_begin_event(monitor, shell->editor, event, setting));
    route(shell, event);
    monitor_end_event(monitor, shell->editor);
}

void shell_set_time(Shell *shell, int64_t now) {
    shell->now = shell->editor->now = now;
}

void shell_handle(Shell *shell, const InputEvent *event) {
    shell_set_time(shell, event->time_ms);
    /* Events can come faster than frames, and each must meet the interface as it then is. */
    if (event->kind != INPUT_MOVE && event->kind != INPUT_TICK)
        run_pass(shell, NULL);
    if (text_paste_start(shell, event))
        return;
    if (event->kind == INPUT_PRESS)
        editor_clear_notice(shell->editor);
    /* What the overlay takes is not traced, so the calls that it shows stay. */
    if (event->kind != INPUT_TICK && offer_to_panel(shell, shell->overlay, event))
        return;
    if (shell->ui.monitor)
        route_with_monitor(shell, event);
    else
        route(shell, event);
}

void shell_request_close(Shell *shell) {
    leave_controls(shell);
    command_run(command_named("quit"), shell->editor);
}

bool shell_make_way(Shell *shell) {
    if (modal_slot_is_open(&shell->modal))
        return false;
    leave_controls(shell);
    editor_close_popover(shell->editor);
    editor_interrupt(shell->editor);
    return true;
}

void shell_dismiss_dialog(Shell *shell) {
    modal_slot_finish(&shell->modal);
}

static Picture *record_under_controls(const Shell *shell) {
    BoxPainter recorder = recorder_new();
    overlay_paint_tags(shell->editor, recorder.ref);
    editor_paint_marks(shell->editor, recorder.ref);
    hint_paint(&shell->ui, recorder.ref);
    return recorder_finish(&recorder);
}

static Picture *record_over_controls(const Shell *shell) {
    BoxPainter recorder = recorder_new();
    if (!is_covered(shell))
        host_paint(shell->editor->host, recorder.ref);
    for (size_t i = 0; i < shell->panels.length; i++)
        if (panel_at(shell, i).vtable->paint_over)
            panel_at(shell, i).vtable->paint_over(panel_at(shell, i).data, &shell->ui,
                                                  recorder.ref);
    host_paint(shell->ui.host, recorder.ref);
    if (shell->now >= shell->hovered_since + TOOLTIP_DELAY_MS)
        tooltip_paint(&shell->ui, recorder.ref);
    return recorder_finish(&recorder);
}

static Backdrop backdrop_of(const Shell *shell) {
    const Editor *editor = shell->editor;
    const Color paper = editor->drawing->background;
    if (editor->play && play_screen(editor->play) && paper == COLOR_WHITE)
        return (Backdrop){.color = shell->is_dark ? DARK_PLAY_BACKDROP : PLAY_BACKDROP};
    return (Backdrop){color_mix(COLOR_WHITE, paper | 0xff, color_channel(paper, 3)),
                      editor->settings.grid && !editor->play ? GRID_STEP : 0};
}

cairo_region_t *shell_paint(Shell *shell, cairo_surface_t *window, bool repaints_all) {
    const Editor *editor = shell->editor;
    update_monitor(shell);
    Monitor *monitor = shell->ui.monitor;
    if (monitor)
        monitor_begin_frame(monitor);
    run_pass(shell, NULL);
    if (shell->shown_generation != editor->generation)
        compositor_set_canvas(shell->compositor, editor->scene);
    shell->shown_generation = editor->generation;

    const Layers layers = {
        .view = &editor->view,
        .screen = &shell->screen,
        .backdrop = backdrop_of(shell),
        .under_controls = record_under_controls(shell),
        .over_controls = record_over_controls(shell),
        .unwatched = monitor
                         ? rect_grown(overlay_panel_box(editor, shell->screen.size), UI_MARGIN - 4)
                         : (Rect){0},
        .shows_flashes = monitor && monitor->shows_flashes,
        .now = shell->now,
    };
    if (!monitor)
        return compositor_paint(shell->compositor, &layers, window, repaints_all);
    const int64_t painting_began = nanoseconds_now();
    TRACE_TO(tracer_observer(monitor->tracer));
    cairo_region_t *damage = compositor_paint(shell->compositor, &layers, window, repaints_all);
    monitor_end_frame(monitor, shell->compositor, painting_began);
    return damage;
}

int64_t shell_next_tick(const Shell *shell) {
    const int64_t tooltip_at = shell->hovered_since + TOOLTIP_DELAY_MS;
    int64_t next = MIN(editor_next_tick(shell->editor), host_next_tick(shell->ui.host));
    for (size_t i = 0; i < shell->panels.length; i++)
        if (panel_at(shell, i).vtable->next_tick)
            next = MIN(next,
                       panel_at(shell, i).vtable->next_tick(panel_at(shell, i).data, &shell->ui));
    if (compositor_is_flashing(shell->compositor) || compositor_has_drafts(shell->compositor))
        next = MIN(next, shell->now + FLASH_STEP_MS);
    if (shell->ui.monitor && monitor_needs_frame(shell->ui.monitor))
        next = MIN(next, shell->now + CATCH_UP_MS);
    return shell->ui.tooltip && shell->now < tooltip_at ? MIN(next, tooltip_at) : next;
}

CursorKind shell_cursor(const Shell *shell) {
    return shell->pointer_is_on_ui || is_covered(shell) ? host_cursor(shell->ui.host)
                                                        : editor_cursor(shell->editor);
}

Id shell_edited(const Shell *shell) {
    const Id control = host_interaction(shell->ui.host)->edited;
    return control || is_covered(shell) ? control : host_interaction(shell->editor->host)->edited;
}

Rect shell_caret_rect(const Shell *shell) {
    const Rect in_controls = host_caret_rect(shell->ui.host);
    return !rect_is_nowhere(in_controls) || is_covered(shell)
               ? in_controls
               : host_caret_rect(shell->editor->host);
}

char *shell_title(const Shell *shell) {
    g_autofree char *name = document_name(shell->editor);
    return g_strdup_printf("%s%s - dyndraw", document_is_unsaved(shell->editor) ? "*" : "", name);
}
