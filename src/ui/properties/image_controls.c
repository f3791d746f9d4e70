#include "ui/properties/image_controls.h"

#include "editor/images/markup.h"
#include "object/pixels.h"
#include "ui/kit/controls.h"
#include "ui/properties/edit.h"

typedef struct {
    const char *command, *label;
} Offer;

static void button_pair(Ui *ui, Rect box, const Offer offers[2]) {
    const double half = floor((box.w - UI_PAD) / 2);
    for (int i = 0; i < 2; i++) {
        const Command *command = command_named(offers[i].command);
        ui_command(ui, ui_key("property-%s", command->name),
                   (Rect){box.x + i * (box.w - half), box.y, half, box.h}, command,
                   (ButtonLook){offers[i].label, "secondary", .tooltip = command->title});
    }
}

void crop_controls(Ui *ui, Rect box) {
    button_pair(ui, box, (const Offer[]){{"crop", "Crop"}, {"reset-crop", "Reset"}});
}

void keep_cropped_control(Ui *ui, Rect box) {
    Editor *editor = ui->editor;
    const size_t index = selected_image(editor);
    const bool keeps =
        index != SCENE_NONE && object_keeps_cropped(scene_object(editor->scene, index));
    if (!ui_flag(ui, ui_key("property-keep_cropped"), box, "Keep cropped pixels in the file", keeps,
                 false) ||
        index == SCENE_NONE)
        return;
    edit_begin(editor);
    if (selected_image(editor) != SCENE_NONE) /* it has ended any drag, which may have moved it */
        object_set_keeps_cropped(scene_edit_object(editor->scene, selected_image(editor)), !keeps);
    editor_commit(editor);
}

void redaction_controls(Ui *ui, Rect box) {
    const size_t index = selected_image(ui->editor);
    const Rects *redactions =
        index == SCENE_NONE ? NULL : object_redactions(scene_object(ui->editor->scene, index));
    g_autofree char *clear =
        redactions ? g_strdup_printf("Clear %zu", redactions->count) : g_strdup("Clear");
    button_pair(ui, box, (const Offer[]){{"redact", "Add"}, {"clear-redactions", clear}});
}
