#include "ui/kit/beside.h"

#include "ui/kit/panel.h"

bool overlay_inspects_controls(const Editor *editor) {
    return editor->inspector.is_open && editor->inspector.inspects_controls;
}

double ui_free_width(const Ui *ui) {
    return overlay_inspects_controls(ui->editor) ? overlay_panel_box(ui->editor, ui->window).x
                                                 : ui->window.w;
}

double ui_fitting_width(const Ui *ui, double least, double most) {
    return floor(clamp(ui_free_width(ui) - 2 * UI_MARGIN, least, most));
}

Rect ui_beside_overlay(const Ui *ui, Rect box) {
    if (overlay_inspects_controls(ui->editor))
        box.x = MIN(box.x, floor(MAX(ui_free_width(ui) - UI_MARGIN - box.w, UI_PAD)));
    return box;
}
