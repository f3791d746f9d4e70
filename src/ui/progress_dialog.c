/* A bar that follows long work, and a button that cancels it. */
#include "ui/modal.h"

static const double WIDTH = 420, BAR_HEIGHT = 6, BUTTON_WIDTH = 104, BUTTON_HEIGHT = 34, GAP = 16;

void progress_dialog_build(Ui *ui, const char *title, Progress *progress) {
    const Rect room = modal_frame(ui, title, (Size){WIDTH, 2 * GAP + BAR_HEIGHT + BUTTON_HEIGHT});
    const Rect bar = {room.x, room.y + GAP, room.w, BAR_HEIGHT};
    const double done = MAX(round(bar.w * progress->fraction), bar.h);
    const DynPainter painter = ui_art_begin(ui);
    paint_fill(painter, path_crisp_box(bar, bar.h / 2), ui->theme->track);
    paint_fill(painter, path_crisp_box((Rect){bar.x, bar.y, done, bar.h}, bar.h / 2),
               ui->theme->accent);
    ui_art_end(ui, ui_key("progress-bar"), bar);
    const Rect button = {room.x + room.w - BUTTON_WIDTH, room.y + room.h - BUTTON_HEIGHT,
                         BUTTON_WIDTH, BUTTON_HEIGHT};
    if (ui_button(ui, ui_key("progress-cancel"), button,
                  (ButtonLook){progress->is_cancelled ? "Cancelling…" : "Cancel",
                               .variant = "secondary", .disabled = progress->is_cancelled}))
        progress->is_cancelled = true;
}
