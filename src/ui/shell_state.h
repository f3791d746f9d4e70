/* What the shell's files share: shell.c builds the interface, shell_input.c routes events through
 * it, shell_overlay.c shares them between the overlay and a dialog or a menu, and shell_paint.c
 * puts it on the screen. */
#pragma once

#include "render/compositor.h"
#include "ui/composing.h"
#include "ui/dialogs/modal.h"
#include "ui/key_pointer.h"
#include "ui/kit/panel.h"
#include "ui/overlay/monitor.h"
#include "ui/shell.h"

enum { TOOLTIP_DELAY_MS = 450 };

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
    DynPanel overlay; /* the last of `panels` */
    BoxPanel popovers;
    size_t cover_start;     /* the index of the first control of the open dialog or menu */
    bool overlay_is_raised; /* over that, where there is no room for both */
    KeyPointer key_pointer;
    bool pointer_is_on_ui;
    Id hovered;
    int64_t now, hovered_since;
    int64_t draft_due; /* when the text in a field is next journaled; 0 if it has been */
    Composing composing;
};

static inline DynPanel shell_panel_at(const Shell *shell, size_t i) {
    return (DynPanel){.any = shell->panels.items[i].ref};
}

/* Whether a dialog or a menu covers the interface. */
static inline bool shell_is_covered(const Shell *shell) {
    return modal_slot_is_open(&shell->modal) || shell->editor->interface.popover != POPOVER_NONE;
}

/* Gives the overlay its turn at an event while a dialog or a menu is open. Returns whether it takes
 * the event. */
bool shell_offer_past_cover(Shell *shell, const InputEvent *event);

/* Routes an event as it is, where shell_handle may make others of it. */
void shell_dispatch(Shell *shell, const InputEvent *event);

/* Builds the interface afresh. Given a report, the controls that it names act. */
void shell_run_pass(Shell *shell, const HostReport *report);

/* Starts or stops the monitor, as the overlay opens or closes. */
void shell_update_monitor(Shell *shell);
