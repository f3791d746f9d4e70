#include "ui/dialogs/modal.h"

#include "ui/kit/beside.h"

static const double INSET = 20, TITLE_HEIGHT = 24;

ModalBoxes modal_boxes(Size window, Size size) {
    size.w = MIN(size.w, window.w - 2 * UI_MARGIN);
    size.h = MIN(size.h + 2 * INSET + TITLE_HEIGHT, window.h - 2 * UI_MARGIN);
    const Rect box = {floor((window.w - size.w) / 2), floor((window.h - size.h) * 0.42), size.w,
                      size.h};
    const Rect inner = rect_grown(box, -INSET);
    return (ModalBoxes){box,
                        {inner.x, inner.y - 2, inner.w, TITLE_HEIGHT},
                        {inner.x, inner.y + TITLE_HEIGHT, inner.w, inner.h - TITLE_HEIGHT}};
}

Rect modal_frame(Ui *ui, const char *title, Size size) {
    const double width = MIN(MAX(ui_free_width(ui), size.w + 2 * UI_MARGIN), ui->window.w);
    const ModalBoxes boxes = modal_boxes((Size){width, ui->window.h}, size);
    ui_panel(ui, ui_key("dialog"), boxes.panel);
    ui_caption(ui, ui_key("dialog-title"), boxes.title, title, MODAL_TITLE, ui->theme->text);
    return boxes.room;
}

Rect modal_button_box(Rect room, int position) {
    const double right = room.x + room.w - position * (MODAL_BUTTON_WIDTH + MODAL_GAP);
    return (Rect){right - MODAL_BUTTON_WIDTH, room.y + room.h - MODAL_BUTTON_HEIGHT,
                  MODAL_BUTTON_WIDTH, MODAL_BUTTON_HEIGHT};
}

void modal_cancel_button(Ui *ui, Id key, Rect box, Outcome *outcome) {
    if (ui_button(ui, key, box, (ButtonLook){"Cancel", .variant = "secondary"}))
        *outcome = (Outcome){true, CHOICE_CANCEL, NULL};
}

void modal_slot_finish(ModalSlot *slot) {
    box_drop(&slot->dialog.any);
    box_drop(&slot->reply.any);
    g_free(slot->outcome.path);
    slot->outcome = (Outcome){0};
}

static void show(ModalSlot *slot, BoxModal dialog, BoxReply reply) {
    modal_slot_finish(slot);
    slot->dialog = dialog;
    slot->reply = reply;
}

static void slot_ask(void *self, const Question *question, BoxReply reply) {
    show(self, question_dialog_new(question), reply);
}

static void slot_choose_file(void *self, FilePurpose purpose, const char *start, BoxReply reply) {
    show(self, file_dialog_new(purpose, start), reply);
}

static void slot_choose_export(void *self, ExportChoice *choice, BoxReply reply) {
    show(self, export_dialog_new(choice), reply);
}

static void slot_drop(void *self) {
    modal_slot_finish(self);
}

static const DialogsVTable slot_vtable = {
    .any = VTABLE_HEAD_OF(ModalSlot, slot_drop),
    .ask = slot_ask,
    .choose_file = slot_choose_file,
    .choose_export = slot_choose_export,
};

DynDialogs modal_slot_dialogs(ModalSlot *slot) {
    return (DynDialogs){.data = slot, .vtable = &slot_vtable};
}

bool modal_slot_is_open(const ModalSlot *slot) {
    return slot->dialog.vtable != NULL;
}

void modal_slot_build(ModalSlot *slot, Ui *ui) {
    slot->dialog.vtable->build(slot->dialog.data, ui, &slot->outcome);
}

void modal_slot_handle(ModalSlot *slot, Ui *ui, const InputEvent *event) {
    if (input_is_key(event, KEY_ESCAPE))
        slot->outcome = (Outcome){true, CHOICE_CANCEL, NULL};
    else
        slot->dialog.vtable->handle(slot->dialog.data, ui, event, &slot->outcome);
}

void modal_slot_settle(ModalSlot *slot) {
    if (!slot->outcome.is_given)
        return;
    const BoxReply reply = {.any = box_take(&slot->reply.any)};
    g_autofree char *path = g_steal_pointer(&slot->outcome.path);
    const Answer answer = {slot->outcome.choice, path};
    modal_slot_finish(slot);
    reply_with(reply, answer);
}
