#include "ui/image_controls.h"

#include "editor/markup.h"
#include "object/pixels.h"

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

void redaction_controls(Ui *ui, Rect box) {
    const size_t index = selected_image(ui->editor);
    const Rects *redactions =
        index == SCENE_NONE ? NULL : object_redactions(scene_object(ui->editor->scene, index));
    g_autofree char *clear =
        redactions ? g_strdup_printf("Clear %zu", redactions->count) : g_strdup("Clear");
    button_pair(ui, box, (const Offer[]){{"redact", "Add"}, {"clear-redactions", clear}});
}
