#include "interact/host.h"

#include "interact/host_state.h"
#include "interact/targets.h"
#include "scene/query.h"

#include <string.h>

Host *host_new(Scene *scene, const View *view, DynClipboard clipboard, FocusPolicy policy) {
    return g_memdup2(&(Host){scene, view, clipboard, .policy = policy}, sizeof(Host));
}

void host_free(Host *host) {
    host_reset(host);
    g_free(host);
}

static DynWidget widget_with(const Host *host, Id id) {
    const size_t index = scene_find(host->scene, id);
    return index == SCENE_NONE ? (DynWidget){0} : widget_of(scene_object(host->scene, index));
}

static bool has_role(const Host *host, Id id, WidgetRole role) {
    const DynWidget widget = widget_with(host, id);
    return widget.vtable && widget_role(widget) == role;
}

Transform host_to_screen(const Host *host, Id id) {
    return transform_then(scene_transform(host->scene, scene_find(host->scene, id)),
                          view_to_screen(host->view));
}

InputEvent host_localized(const Host *host, Id id, const InputEvent *event) {
    InputEvent local = *event;
    local.at = transform_point(transform_inverse(host_to_screen(host, id)), event->at);
    return local;
}

void host_publish(Host *host) {
    host->shown.cursor = host->editor ? text_editor_cursor(host->editor) : NULL;
    scene_set_interaction(host->scene, host->shown);
}

void host_focus(Host *host, Id id) {
    host->shown.focused = id;
    host_start_editing(host, has_role(host, id, ROLE_TEXT_BOX) ? id : 0, false);
}

void host_step_focus(Host *host, bool backward) {
    const size_t next =
        target_after(host->scene, scene_find(host->scene, host->shown.focused), backward);
    host_focus(host, next == SCENE_NONE ? 0 : scene_node(host->scene, next)->id);
}

static void set_scroll(Host *host, Id id, double scroll) {
    if (!host->shown.scrolls)
        host->shown.scrolls = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_hash_table_insert(host->shown.scrolls, GUINT_TO_POINTER(id),
                        g_memdup2(&scroll, sizeof scroll));
    host_publish(host);
    scene_redraw(host->scene, id);
}

/* Drops one of the tables of Interaction. */
static void forget_all(Host *host, GHashTable **table) {
    g_autoptr(GHashTable) old = g_steal_pointer(table);
    g_autoptr(GList) ids = old ? g_hash_table_get_keys(old) : NULL;
    host_publish(host);
    for (const GList *id = ids; id; id = id->next)
        scene_redraw(host->scene, GPOINTER_TO_UINT(id->data));
}

void host_set_fault(Host *host, Id id, const char *fault) {
    if (!host->shown.faults)
        host->shown.faults = g_hash_table_new(NULL, NULL);
    if (fault)
        g_hash_table_insert(host->shown.faults, GUINT_TO_POINTER(id), (void *)fault);
    else
        g_hash_table_remove(host->shown.faults, GUINT_TO_POINTER(id));
    host_publish(host);
    scene_redraw(host->scene, id);
}

void host_clear_faults(Host *host) {
    forget_all(host, &host->shown.faults);
}

void host_reset(Host *host) {
    popup_close(&host->popup);
    forget_all(host, &host->shown.scrolls);
    host->held = host->shown.hovered = host->shown.pressed = 0;
    host_focus(host, 0);
}

static bool is_gone(const Host *host, Id id) {
    return id && !target_is_live(host->scene, scene_find(host->scene, id));
}

void host_sync(Host *host) {
    if (is_gone(host, host->popup_owner))
        popup_close(&host->popup);
    if (is_gone(host, host->held))
        host->held = host->shown.pressed = 0;
    if (is_gone(host, host->shown.hovered))
        host->shown.hovered = 0;
    if (is_gone(host, host->shown.focused))
        host_focus(host, 0);
    else if (host->editor && !host->edits_in_place &&
             strcmp(host_layout_of(host, host->shown.edited).text,
                    text_editor_text(host->editor)) != 0)
        host_focus(host, host->shown.focused);
    host_publish(host);
}

static void set_value(Host *host, Id id, Scalar value, HostReport *report) {
    widget_set_value(widget_of(scene_edit_object(host->scene, scene_find(host->scene, id))), value);
    report->changed = id;
}

static void open_options(Host *host, Id id) {
    const DynWidget widget = widget_with(host, id);
    const Rect box = scene_footprint(host->scene, scene_find(host->scene, id));
    popup_open(&host->popup, widget_options(widget), widget_selected(widget),
               transform_rect(view_to_screen(host->view), box), host->view->size);
    host->popup_owner = id;
}

static bool send_to_widget(Host *host, Id id, const InputEvent *event, HostReport *report) {
    const DynWidget widget = widget_with(host, id);
    if (!widget.vtable) { /* a plain object with steps */
        report->activated = event->kind == INPUT_CLICK ? id : 0;
        return report->activated;
    }
    if (event->kind == INPUT_CLICK && widget_role(widget) == ROLE_SELECT) {
        open_options(host, id);
        return true;
    }
    const DrawContext context = scene_context(host->scene, scene_find(host->scene, id));
    const InputEvent local = host_localized(host, id, event);
    const Reaction reaction = widget_event(widget, &context, &local);
    if (reaction.value.kind != SCALAR_NONE)
        set_value(host, id, reaction.value, report);
    if (reaction.scrolls)
        set_scroll(host, id, reaction.scroll);
    if (reaction.activated) {
        report->activated = id;
        report->cause = local;
    }
    report->browsed = event->kind == INPUT_KEY && widget_options(widget);
    return reaction.handled;
}

static bool send_click(Host *host, Id id, const InputEvent *cause, HostReport *report) {
    InputEvent click = *cause;
    click.kind = INPUT_CLICK;
    return send_to_widget(host, id, &click, report);
}

static Id id_under(const Host *host, const InputEvent *event) {
    if (event->kind == INPUT_LEAVE)
        return 0;
    if (host->edits_in_place)
        return host_is_over_edited_label(host, event) ? host->shown.edited : 0;
    const size_t index = target_at(host->scene, view_to_document(host->view, event->at));
    return target_is_live(host->scene, index) ? scene_node(host->scene, index)->id : 0;
}

static void focus_on_press(Host *host, Id id) {
    const bool takes_focus =
        host->policy == FOCUS_FOLLOWS_CLICKS || has_role(host, id, ROLE_TEXT_BOX);
    if (!id || (id != host->shown.focused && id != host->shown.edited))
        host_focus(host, takes_focus ? id : 0);
}

static bool paints_options(const Host *host, Id id) {
    const DynWidget widget = widget_with(host, id);
    return widget.vtable && role_paints_options(widget_role(widget));
}

/* Only a widget that paints options looks different for where in it the pointer is. */
static void point_at(Host *host, Id id, const InputEvent *event) {
    if (!paints_options(host, id))
        return;
    host->shown.pointer = host_localized(host, id, event).at;
    host_publish(host);
    scene_redraw(host->scene, id);
}

static bool handle_wheel(Host *host, const InputEvent *event, HostReport *report) {
    const Id under = event->modifiers ? 0 : id_under(host, event);
    if (under && under == host->shown.edited)
        return host_send_to_editor(host, event, report);
    return paints_options(host, under) && send_to_widget(host, under, event, report);
}

static bool handle_pointer(Host *host, const InputEvent *event, HostReport *report) {
    const Id under = id_under(host, event);
    if (!host->held)
        point_at(host, under, event);
    if (input_is_left(event, INPUT_PRESS)) {
        focus_on_press(host, under);
        host->held = under;
    }
    const Id held = host->held;
    const bool is_ours =
        event->kind == INPUT_MOVE || (event->kind != INPUT_LEAVE && event->button == BUTTON_LEFT);
    bool follows_pointer = false;
    if (held && is_ours && held == host->shown.edited)
        host_send_to_editor(host, event, report);
    else if (held && is_ours)
        follows_pointer = send_to_widget(host, held, event, report);
    if (input_is_left(event, INPUT_RELEASE)) {
        host->held = 0;
        if (held && held == under && !host->edits_in_place)
            send_click(host, held, event, report);
        point_at(host, under, event);
    }
    if (!host->edits_in_place) {
        host->shown.hovered = !host->held || host->held == under ? under : 0;
        host->shown.pressed = host->held == under || follows_pointer ? host->held : 0;
    }
    return held != 0;
}

static bool handle_key_in_place(Host *host, const InputEvent *event) {
    if (event->modifiers != MOD_CTRL || (event->key != 'b' && event->key != 'i'))
        return event->key == KEY_TAB; /* which has nowhere to go, and must not end the typing */
    host_toggle_emphasis(host, event->key == 'b' ? FORMAT_BOLD : FORMAT_ITALIC);
    return true;
}

static bool handle_key(Host *host, const InputEvent *event, HostReport *report) {
    if (host->editor && host_send_to_editor(host, event, report))
        return true;
    if (event->kind == INPUT_KEY && host->edits_in_place)
        return handle_key_in_place(host, event);
    if (event->kind != INPUT_KEY || (event->modifiers & (MOD_CTRL | MOD_ALT)))
        return false;
    const Id focused = host->shown.focused;
    if (event->key == KEY_TAB) {
        host_step_focus(host, event->modifiers & MOD_SHIFT);
        return true;
    }
    if (host->editor) {
        report->submitted = event->key == KEY_ENTER ? focused : 0;
        return report->submitted;
    }
    if (event->key == KEY_ENTER || event->key == ' ')
        return focused && send_click(host, focused, event, report);
    return focused && send_to_widget(host, focused, event, report);
}

static bool handle_popup(Host *host, const InputEvent *event, HostReport *report) {
    /* Function keys and shortcuts stay the app's. */
    const bool is_command =
        event->kind == INPUT_KEY && (event->key >= KEY_F1 || (event->modifiers & MOD_CTRL));
    const int option = is_command ? POPUP_DISMISSED : popup_handle(&host->popup, event);
    if (option >= 0) {
        set_value(host, host->popup_owner, (Scalar){SCALAR_NUMBER, .number = option}, report);
        report->activated = host->popup_owner;
    }
    if (option != POPUP_STAYS)
        popup_close(&host->popup);
    host->shown.hovered = 0;
    return !is_command;
}

static bool dispatch(Host *host, const InputEvent *event, HostReport *report) {
    if (event->kind == INPUT_TICK || event->kind == INPUT_KEY_UP)
        return false;
    if (host->popup.options)
        return handle_popup(host, event, report);
    if (event->kind == INPUT_WHEEL)
        return handle_wheel(host, event, report);
    return input_is_pointer(event) ? handle_pointer(host, event, report)
                                   : handle_key(host, event, report);
}

/* Adds a letter to the word that is being typed, and returns that; NULL for any other key. A pause
 * starts a new word. Only an open list takes a space as part of one. */
static const char *typed_word(Host *host, const InputEvent *event) {
    enum { PAUSE_MS = 1000, LONGEST_LETTER = 6 };
    const size_t length = event->time_ms - host->typed_at < PAUSE_MS ? strlen(host->typed) : 0;
    const bool is_letter =
        event->kind == INPUT_KEY && !host->editor && !(event->modifiers & (MOD_CTRL | MOD_ALT)) &&
        (event->key == ' ' ? length > 1 && host->popup.options : g_unichar_isgraph(event->key));
    if (!is_letter) {
        *host->typed = '\0';
        return NULL;
    }
    if (length + LONGEST_LETTER < sizeof host->typed)
        host->typed[length + (size_t)g_unichar_to_utf8(event->key, host->typed + length)] = '\0';
    host->typed_at = event->time_ms;
    return host->typed;
}

HostReport host_handle(Host *host, const InputEvent *event) {
    const Id was_edited = host->shown.edited;
    HostReport report = {0};
    host->now = event->time_ms;
    InputEvent spelled = *event;
    if ((event->kind == INPUT_KEY && event->key != KEY_MODIFIER) || event->kind == INPUT_PRESS)
        spelled.text = typed_word(host, event);
    report.handled = dispatch(host, &spelled, &report);
    if (was_edited != host->shown.edited)
        report.left = was_edited;
    host_publish(host);
    host_blink(host);
    return report;
}

const Interaction *host_interaction(const Host *host) {
    return &host->shown;
}

bool host_has_pointer(const Host *host) {
    return host->held || host->popup.options;
}

CursorKind host_cursor(const Host *host) {
    const Id id = host->held ? host->held : host->shown.hovered;
    return has_role(host, id, ROLE_TEXT_BOX) || host->edits_in_place ? CURSOR_TEXT
           : id                                                      ? CURSOR_HAND
                                                                     : CURSOR_ARROW;
}

void host_paint(const Host *host, DynPainter painter) {
    const Theme *theme = scene_theme(host->scene);
    const size_t focused = scene_find(host->scene, host->shown.focused);
    /* A plain object with steps does not know to show that it has the focus. */
    if (focused != SCENE_NONE && !widget_with(host, host->shown.focused).vtable)
        widget_paint_focus(
            transform_rect(view_to_screen(host->view), scene_footprint(host->scene, focused)), 2,
            &(DrawContext){.theme = theme, .focused = true}, painter);
    if (host->editor)
        host_paint_sheet(host, painter);
    popup_paint(&host->popup, theme, painter);
}
