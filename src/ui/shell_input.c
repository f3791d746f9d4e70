/* Decides who gets an event: the overlay, a dialog, a panel, a control or the editor. */
#include "ui/shell_state.h"

#include "editor/commands/keymap.h"
#include "scene/query.h"
#include "ui/kit/beside.h"
#include "ui/kit/focus.h"
#include "ui/text_paste.h"

enum { DRAFT_PAUSE_MS = 250 };

/* A field takes effect only when it is left. Until then its edit is rehearsed: made, journaled and
 * taken back, so that a crash keeps the text and undo never sees it. */
static void keep_draft(Shell *shell) {
    Editor *editor = shell->editor;
    const Id field = host_interaction(shell->ui.host)->edited;
    shell->draft_due = 0;
    if (!field || !editor->document.autosave.folder || editor->play || editor_is_mid_edit(editor) ||
        modal_slot_is_open(&shell->modal))
        return;
    editor_set_rehearsing(editor, true);
    shell_run_pass(shell, &(HostReport){.drafted = field});
    editor_set_rehearsing(editor, false);
}

static void act_on(Shell *shell, HostReport report) {
    if (report.left)
        editor_drop_draft(shell->editor);
    if (report.changed && !shell->draft_due && host_edited_text(shell->ui.host))
        shell->draft_due = shell->now + DRAFT_PAUSE_MS;
    if (!report.changed && !report.activated && !report.submitted && !report.left)
        return;
    shell_run_pass(shell, &report);
    const Command command = shell->ui.command;
    modal_slot_settle(&shell->modal);
    if (command.name)
        command_run(&command, shell->editor);
    if (command.name && command.tool.type) /* so that Enter goes on to add one */
        host_focus(shell->ui.host, 0);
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
static void move_focus(Shell *shell, Id control) {
    const Id edited = host_interaction(shell->ui.host)->edited;
    host_focus(shell->ui.host, control);
    act_on(shell, (HostReport){.left = edited});
}

static void leave_controls(Shell *shell) {
    move_focus(shell, 0);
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
    if (editor_has_pointer(editor) && !shell_is_covered(shell)) {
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
    if (event->kind == INPUT_WHEEL && !report.handled && shell_is_covered(shell))
        send_to_cover(shell, event);
}

static bool panels_are_offered(const Shell *shell) {
    return !shell_is_covered(shell) && !editor_has_pointer(shell->editor);
}

static bool offer_to_panel(Shell *shell, DynPanel panel, const InputEvent *event) {
    return panels_are_offered(shell) && panel.vtable->handle &&
           panel.vtable->handle(panel.data, &shell->ui, event);
}

/* A field of the property panel takes effect before the overlay can change the selection. */
static bool offer_to_overlay(Shell *shell, const InputEvent *event) {
    if (shell_is_covered(shell))
        return shell_offer_past_cover(shell, event);
    const Rect panel = overlay_panel_box(shell->editor, shell->screen.size);
    if (overlay_inspects_controls(shell->editor) &&
        ((event->kind == INPUT_PRESS && rect_contains(panel, event->at)) ||
         input_is_key(event, KEY_F6)))
        leave_controls(shell);
    return offer_to_panel(shell, shell->overlay, event);
}

/* The overlay has had its turn. */
static bool offer_to_panels(Shell *shell, const InputEvent *event) {
    for (size_t i = shell->panels.length - 1; i-- > 0;)
        if (offer_to_panel(shell, shell_panel_at(shell, i), event))
            return true;
    return false;
}

/* Returns whether the key moved the focus. In Play, Tab is the drawing's until F6 leaves that. */
static bool navigate(Shell *shell, const InputEvent *event) {
    const Editor *editor = shell->editor;
    const bool is_canvas_key = !ui_focused(&shell->ui) && (editor_is_mid_edit(editor) ||
                                                           (editor->play && event->key != KEY_F6));
    if (is_canvas_key || shell_is_covered(shell) || host_has_pointer(shell->ui.host) ||
        !focus_after(&shell->ui, event))
        return false;
    shell->ui.is_entered_by_keys |= !ui_focused(&shell->ui);
    shell_run_pass(shell, NULL); /* a panel may have scrolled to make way */
    move_focus(shell, focus_after(&shell->ui, event));
    return true;
}

static void handle_key(Shell *shell, const InputEvent *event) {
    Editor *editor = shell->editor;
    const bool has_focus = ui_focused(&shell->ui) || host_has_pointer(shell->ui.host);
    const bool was_typing = host_interaction(shell->ui.host)->edited;
    if (!is_arrow_key(event) && navigate(shell, event))
        return;
    if (has_focus || shell_is_covered(shell)) {
        shell->ui.clicks = 1;
        const HostReport report = send_to_controls(shell, event);
        act_on(shell, report);
        if (report.handled || navigate(shell, event))
            return;
    }
    const bool is_press = event->kind == INPUT_KEY && event->key != KEY_MODIFIER;
    if (is_press && shell_is_covered(shell)) {
        send_to_cover(shell, event);
    } else if (is_press && has_focus) {
        if (is_arrow_key(event)) /* with nowhere to go; the next one must not nudge the selection */
            return;
        leave_controls(shell);
        if ((event->modifiers & MOD_CTRL) || event->key >= KEY_F1 ||
            (!was_typing &&
             command_for_key(event->key, event->modifiers) == command_named("key-pointer")))
            editor_handle(editor, event);
    } else if (event->kind == INPUT_KEY_UP || !shell_is_covered(shell)) {
        editor_handle(editor, event);
    }
}

static void route(Shell *shell, const InputEvent *event) {
    if (event->kind == INPUT_TICK) {
        send_to_controls(shell, event);
        if (shell->draft_due && shell->now >= shell->draft_due)
            keep_draft(shell);
        editor_set_under_dialog(shell->editor, modal_slot_is_open(&shell->modal));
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
        .is_for_overlay = input_is_pointer(event) &&
                          (panels_are_offered(shell) || shell->overlay_is_raised) &&
                          rect_contains(panel, event->at),
        .is_typing = host_interaction(shell->ui.host)->edited ||
                     host_interaction(shell->editor->host)->edited,
    };
    TRACE_TO(monitor_begin_event(monitor, shell->editor, event, setting));
    route(shell, event);
    monitor_end_event(monitor, shell->editor);
}

void shell_set_time(Shell *shell, int64_t now) {
    shell->now = now;
    editor_set_time(shell->editor, now);
}

void shell_dispatch(Shell *shell, const InputEvent *event) {
    /* Events can come faster than frames, and each must meet the interface as it then is. */
    if (event->kind != INPUT_MOVE && event->kind != INPUT_TICK)
        shell_run_pass(shell, NULL);
    if (event->kind == INPUT_PRESS || (event->kind == INPUT_KEY && !ui_focused(&shell->ui)))
        shell->ui.is_entered_by_keys = false;
    if (text_paste_start(shell, event))
        return;
    if (event->kind == INPUT_PRESS)
        editor_clear_notice(shell->editor);
    /* What the overlay takes is not traced, so the calls that it shows stay. */
    if (event->kind != INPUT_TICK && offer_to_overlay(shell, event))
        return;
    if (shell->ui.monitor)
        route_with_monitor(shell, event);
    else
        route(shell, event);
}

static void commit_preedit(Shell *shell) {
    const char *text = composing_end(&shell->composing, shell->now);
    if (text && shell_edited(shell))
        shell_dispatch(shell, &(InputEvent){INPUT_TEXT, shell->now, .text = text});
}

bool shell_take_input_method_reset(Shell *shell) {
    const bool needs_reset = shell->composing.needs_reset;
    shell->composing.needs_reset = false;
    return needs_reset;
}

void shell_handle(Shell *shell, const InputEvent *event) {
    shell_set_time(shell, event->time_ms);
    if (composing_is_ended_by(&shell->composing, event))
        commit_preedit(shell);
    else if (!composing_admits(&shell->composing, event))
        return;
    if (!key_pointer_handle(shell, event))
        shell_dispatch(shell, event);
    key_pointer_follow_editor(shell);
}

void shell_request_close(Shell *shell) {
    commit_preedit(shell);
    leave_controls(shell);
    command_run(command_named("quit"), shell->editor);
}

bool shell_make_way(Shell *shell) {
    if (modal_slot_is_open(&shell->modal))
        return false;
    commit_preedit(shell);
    leave_controls(shell);
    editor_close_popover(shell->editor);
    editor_interrupt(shell->editor);
    return true;
}

CursorKind shell_cursor(const Shell *shell) {
    return shell->pointer_is_on_ui || shell_is_covered(shell) ? host_cursor(shell->ui.host)
                                                              : editor_cursor(shell->editor);
}

Id shell_edited(const Shell *shell) {
    const Id control = host_interaction(shell->ui.host)->edited;
    return control || shell_is_covered(shell) ? control
                                              : host_interaction(shell->editor->host)->edited;
}

Rect shell_caret_rect(const Shell *shell) {
    const Rect in_controls = host_caret_rect(shell->ui.host);
    return !rect_is_nowhere(in_controls) || shell_is_covered(shell)
               ? in_controls
               : host_caret_rect(shell->editor->host);
}
