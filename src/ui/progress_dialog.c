/* A bar that follows long work, and a button that cancels it. */
#include "ui/modal.h"

static const double BUTTON_WIDTH = 104;

static Rect bar_in(Rect room) {
    return (Rect){room.x, room.y + PROGRESS_GAP, room.w, PROGRESS_BAR_HEIGHT};
}

void progress_bar_paint(DynPainter painter, const Theme *theme, Rect room, double start,
                        double share) {
    const Rect bar = bar_in(room);
    const Rect filled = {bar.x + round(bar.w * start), bar.y, MAX(round(bar.w * share), bar.h),
                         bar.h};
    paint_fill(painter, path_crisp_box(bar, bar.h / 2), theme->track);
    paint_fill(painter, path_crisp_box(filled, bar.h / 2), theme->accent);
}

void progress_dialog_build(Ui *ui, const char *title, Progress *progress) {
    const Rect room = modal_frame(
        ui, title,
        (Size){PROGRESS_WIDTH, 2 * PROGRESS_GAP + PROGRESS_BAR_HEIGHT + MODAL_BUTTON_HEIGHT});
    progress_bar_paint(ui_art_begin(ui), ui->theme, room, 0, progress->fraction);
    ui_art_end(ui, ui_key("progress-bar"), bar_in(room));
    const Rect button = {room.x + room.w - BUTTON_WIDTH, room.y + room.h - MODAL_BUTTON_HEIGHT,
                         BUTTON_WIDTH, MODAL_BUTTON_HEIGHT};
    if (ui_button(ui, ui_key("progress-cancel"), button,
                  (ButtonLook){progress->is_cancelled ? "Cancelling…" : "Cancel",
                               .variant = "secondary", .disabled = progress->is_cancelled}))
        progress->is_cancelled = true;
}
