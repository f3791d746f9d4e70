/* A message, with a button for each answer. */
#include "ui/dialogs/list_dialog.h"
#include "ui/kit/beside.h"

static const double WIDTH = 460, INSETS = 40;

typedef struct {
    char *title, *detail;
    GStrv choices;
    bool has_been_shown;
} QuestionDialog;

static void question_drop(void *self) {
    QuestionDialog *dialog = self;
    g_free(dialog->title);
    g_free(dialog->detail);
    g_strfreev(dialog->choices);
}

static double button_width(const char *choice) {
    return MAX(ceil(text_size(choice, &UI_TITLE).w) + 28, MODAL_BUTTON_WIDTH);
}

static double least_width(const QuestionDialog *dialog) {
    double buttons = -MODAL_GAP;
    for (char **choice = dialog->choices; *choice; choice++)
        buttons += button_width(*choice) + MODAL_GAP;
    return MIN(MAX(buttons, ceil(text_size(dialog->title, &MODAL_TITLE).w) + 1) + INSETS, WIDTH);
}

static void question_build(void *self, Ui *ui, Outcome *outcome) {
    QuestionDialog *dialog = self;
    const double whole_width = ui_fitting_width(ui, least_width(dialog), WIDTH);
    const TextStyle style = {
        .size = 13, .align = ALIGN_LEFT, .fit = TEXT_WRAP, .width = whole_width - INSETS};
    const double text_height = ceil(text_size(dialog->detail, &style).h);
    const Rect room = modal_frame(
        ui, dialog->title, (Size){whole_width, MODAL_GAP + text_height + 20 + MODAL_BUTTON_HEIGHT});
    const Rect text = paint_text(ui_art_begin(ui), dialog->detail, style,
                                 (Point){room.x, room.y + MODAL_GAP}, (Point){0}, ui->theme->muted);
    ui_art_end(ui, ui_key("dialog-detail"), text);
    double right = room.x + room.w;
    for (int i = 0; dialog->choices[i]; i++) {
        const double width = button_width(dialog->choices[i]);
        const Rect box = {right - width, room.y + room.h - MODAL_BUTTON_HEIGHT, width,
                          MODAL_BUTTON_HEIGHT};
        if (ui_button(
                ui, ui_key("dialog-choice-%d", i), box,
                (ButtonLook){dialog->choices[i], .variant = i == 0 ? "primary" : "secondary"}))
            *outcome = (Outcome){true, i, NULL};
        right -= width + MODAL_GAP;
    }
    ui_focus_once(ui, ui_key("dialog-choice-0"), &dialog->has_been_shown);
}

static void question_handle(void *self, Ui *ui, const InputEvent *event, Outcome *outcome) {
    (void)self;
    if (input_is_key(event, KEY_ENTER))
        *outcome = (Outcome){true, 0, NULL};
    else if (input_is_key(event, KEY_LEFT) || input_is_key(event, KEY_RIGHT))
        host_step_focus(ui->host, event->key == KEY_LEFT);
}

static const ModalVTable question_vtable = {
    .any = VTABLE_HEAD_OF(QuestionDialog, question_drop),
    .build = question_build,
    .handle = question_handle,
};

BoxModal question_dialog_new(const Question *question) {
    if (!question->choices[0])
        return list_dialog_new(question->title, question->detail);
    const QuestionDialog dialog = {g_strdup(question->title),
                                   g_utf8_make_valid(question->detail, -1),
                                   g_strdupv((char **)question->choices), false};
    return (BoxModal){.any = box_from(&question_vtable.any, &dialog)};
}
