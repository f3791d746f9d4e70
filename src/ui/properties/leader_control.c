#include "ui/properties/leader_control.h"

#include "editor/edits/names.h"
#include "editor/edits/style.h"
#include "editor/selection.h"
#include "ui/properties/edit.h"

static bool is_slider(const Scene *scene, size_t index) {
    const DynWidget widget = widget_of(scene_object(scene, index));
    return widget.vtable && widget_role(widget) == ROLE_SLIDER;
}

static const Wanted sliders = {is_slider, "Find a slider", "", "Nothing"};

void leader_control_build(LeaderControl *self, Ui *ui, Id key, const Finding *finding, Rect box) {
    const bool has_leader = !finding->is_mixed && *finding->value.text;
    const char *title = has_leader          ? finding->value.text
                        : finding->is_mixed ? "Mixed"
                                            : "Choose a slider";
    self->property = finding->property;
    self->was_built = true;
    if (!object_button(ui, key, box, title, has_leader ? ui->theme->text : ui->theme->muted))
        return;
    object_picker_open(&self->picker, &sliders, key, ui->editor->scene, selection_only(ui->editor));
    self->picker_top = box.y - 8;
}

static void take_answer(LeaderControl *self, Editor *editor) {
    if (!self->picker.has_answer)
        return;
    const size_t leader = scene_find(editor->scene, self->picker.answer);
    edit_begin(editor);
    const char *name =
        leader == SCENE_NONE
            ? ""
            : symbol_text(names_ensure(editor->scene, leader, selection_only(editor)));
    style_set(editor, self->property, (Value){.text = name});
    editor_commit(editor);
    object_picker_close(&self->picker);
}

void leader_picker_build(LeaderControl *self, Ui *ui, double right) {
    if (!self->was_built)
        object_picker_close(&self->picker);
    self->was_built = false;
    if (self->picker.wanted)
        object_picker_build(&self->picker, ui, (Point){right, self->picker_top});
    take_answer(self, ui->editor);
}

bool leader_control_handle(LeaderControl *self, Ui *ui, const InputEvent *event) {
    const bool is_taken = self->picker.wanted && object_picker_handle(&self->picker, ui, event);
    take_answer(self, ui->editor);
    return is_taken;
}
