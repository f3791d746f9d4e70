#include "ui/dialogs/list_dialog.h"

#include "ui/kit/beside.h"

static const double LEAST_WIDTH = 350, WIDTH = 560, INSET = 10;

typedef struct {
    char *title;
    GStrv rows;
    int count, chosen;
} ListDialog;

static void list_drop(void *self) {
    ListDialog *dialog = self;
    g_free(dialog->title);
    g_strfreev(dialog->rows);
}

static bool row_build(const ListDialog *dialog, Ui *ui, int row, Rect box) {
    const bool is_clicked = ui_button(ui, ui_key("dialog-row-%d", row), box,
                                      (ButtonLook){.is_chosen = row == dialog->chosen});
    g_auto(GStrv) parts = g_strsplit(dialog->rows[row], "\t", 2);
    const Rect room = rect_inset(box, INSET, 0);
    const double name_width = MIN(ceil(text_size(parts[0], &UI_TEXT).w) + 1, 0.7 * room.w);
    const double taken = name_width + 2 * INSET;
    const DynPainter painter = ui_art_begin(ui);
    paint_line(painter, parts[0], UI_TEXT, (Rect){room.x, room.y, name_width, room.h},
               ui->theme->text);
    paint_line(painter, parts[1] ? parts[1] : "", (TextStyle){.size = 12, .align = ALIGN_RIGHT},
               (Rect){room.x + taken, room.y, room.w - taken, room.h}, ui->theme->muted);
    ui_art_end(ui, ui_key("dialog-row-%d/name", row), rect_inset(box, 2, 0));
    return is_clicked;
}

static void list_build(void *self, Ui *ui, Outcome *outcome) {
    const ListDialog *dialog = self;
    const double trim = 2 * MODAL_GAP + MODAL_BUTTON_HEIGHT;
    const Rect room = modal_frame(
        ui, dialog->title,
        (Size){ui_fitting_width(ui, LEAST_WIDTH, WIDTH), dialog->count * UI_ROW + trim});
    const double step = floor((room.h - trim) / dialog->count);
    for (int row = 0; row < dialog->count; row++)
        if (row_build(dialog, ui, row,
                      (Rect){room.x, room.y + MODAL_GAP + row * step, room.w, step}))
            *outcome = (Outcome){.is_given = true, .choice = row};
    modal_cancel_button(ui, ui_key("dialog-cancel"), modal_button_box(room, 0), outcome);
}

static void list_handle(void *self, Ui *ui, const InputEvent *event, Outcome *outcome) {
    ListDialog *dialog = self;
    const int step = input_is_key(event, KEY_DOWN) - input_is_key(event, KEY_UP);
    (void)ui;
    dialog->chosen = CLAMP(dialog->chosen + step, 0, dialog->count - 1);
    if (input_is_key(event, KEY_ENTER))
        *outcome = (Outcome){.is_given = true, .choice = dialog->chosen};
}

static const ModalVTable list_vtable = {
    .any = VTABLE_HEAD_OF(ListDialog, list_drop),
    .build = list_build,
    .handle = list_handle,
};

BoxModal list_dialog_new(const char *title, const char *rows) {
    ListDialog dialog = {g_strdup(title), .rows = g_strsplit(rows, "\n", -1)};
    dialog.count = (int)g_strv_length(dialog.rows);
    return (BoxModal){.any = box_from(&list_vtable.any, &dialog)};
}
