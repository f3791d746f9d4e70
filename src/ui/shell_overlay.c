/* Shares events between the overlay and a dialog or a menu that it inspects. Where the two overlap,
 * the one that the user last went to is on top. */
#include "ui/shell_state.h"

#include "editor/commands/keymap.h"
#include "scene/query.h"
#include "trait/trace.h"
#include "ui/kit/beside.h"
#include "ui/overlay/subject.h"

/* Running the command would close a menu, as it should unless the menu is to be inspected. Behind a
 * dialog the drawing cannot be pointed at, so the overlay opens on the controls. */
static bool toggle_overlay(Shell *shell, const InputEvent *event) {
    Inspector *inspector = &shell->editor->inspector;
    const Command *overlay = command_named("overlay");
    if (event->kind != INPUT_KEY || command_for_key(event->key, event->modifiers) != overlay ||
        (!inspector->inspects_controls && !modal_slot_is_open(&shell->modal)))
        return false;
    overlay->run(shell->editor);
    inspector->inspects_controls |= inspector->is_open;
    return true;
}

static bool overlay_takes(Shell *shell, const InputEvent *event) {
    return shell->overlay.vtable->handle(shell->overlay.data, &shell->ui, event);
}

static bool is_on_cover(const Shell *shell, Point at) {
    TRACE_TO(NULL);
    const size_t index = scene_pick(shell->ui.scene, at, 0);
    return !shell->overlay_is_raised && index != SCENE_NONE && index >= shell->cover_start;
}

static void set_raised(Shell *shell, bool is_raised) {
    if (shell->overlay_is_raised == is_raised)
        return;
    shell->overlay_is_raised = is_raised;
    shell_run_pass(shell, NULL);
}

static bool offer_pointer(Shell *shell, const InputEvent *event) {
    const bool is_in_box =
        rect_contains(overlay_panel_box(shell->editor, shell->screen.size), event->at);
    const bool is_hidden = is_in_box && is_on_cover(shell, event->at);
    set_raised(shell, is_in_box && !is_hidden);
    if (!is_hidden)
        return overlay_takes(shell, event);
    if (event->kind == INPUT_PRESS)
        shell->editor->inspector.has_keys = false;
    return subject_pick_control(&shell->ui, event);
}

bool shell_offer_past_cover(Shell *shell, const InputEvent *event) {
    if (toggle_overlay(shell, event))
        return true;
    bool *has_keys = &shell->editor->inspector.has_keys;
    if (event->kind == INPUT_TEXT) /* the space that opens a row must not reach a dialog's field */
        return *has_keys;
    if (!overlay_inspects_controls(shell->editor)) {
        *has_keys = false;
        return false;
    }
    if (input_is_pointer(event))
        return offer_pointer(shell, event);
    const bool is_taken = overlay_takes(shell, event);
    if (event->kind == INPUT_KEY && event->key != KEY_MODIFIER)
        set_raised(shell, is_taken && (*has_keys || event->modifiers));
    return is_taken;
}
