/* The colour picker, open for the drawing's background or its named colours. */
#include "editor/edits/background.h"
#include "scene/variables/accent.h"
#include "ui/kit/panel.h"
#include "ui/properties/color_picker.h"

static void apply_pick(ColorPicker *picker, Ui *ui, Pick pick) {
    if (pick.kind == PICK_DRAGGED)
        ui->draft_background = pick.swatch.color;
    else if (pick.kind != PICK_NONE)
        background_set(ui->editor, pick.swatch.color);
    if (pick.kind == PICK_CHOSEN)
        color_picker_remember(picker, pick.swatch.color);
}

static void close_panel(ColorPicker *picker, Ui *ui) {
    color_picker_close(picker);
    editor_stop_choosing_background(ui->editor);
    ui->draft_background = COLOR_NONE;
}

/* The picker's controls have one set of keys, so it gives way to the property panel's. */
static bool is_in_the_way(const Editor *editor) {
    return editor->play || editor->selection->len > 0 || editor->tool.type;
}

static void background_panel_build(void *self, Ui *ui) {
    ColorPicker *picker = self;
    Editor *editor = ui->editor;
    if (is_in_the_way(editor) || (picker->is_closing && !ui->is_acting))
        close_panel(picker, ui);
    if (!editor->interface.is_choosing_background)
        return;
    if (!picker->property) {
        color_picker_toggle(picker, property_find(drawing_properties, "background"));
        color_picker_take_focus(picker, ui, 0);
        if (editor->interface.starts_at_accent)
            color_picker_edit(picker, (Swatch){.name = symbol_intern(ACCENT_NAME)});
    }
    const Color draft = ui->draft_background;
    const Color shown = draft != COLOR_NONE ? draft : editor->document.drawing->background;
    apply_pick(picker, ui,
               color_picker_build(picker, ui, UI_MARGIN + COLOR_PICKER_WIDTH,
                                  (Swatch){.color = shown}, false));
    if (ui->draft_background != COLOR_NONE && !host_has_pointer(ui->host)) {
        apply_pick(picker, ui, (Pick){PICK_CHOSEN, {.color = ui->draft_background}});
        ui->draft_background = COLOR_NONE;
    }
}

static bool background_panel_handle(void *self, Ui *ui, const InputEvent *event) {
    ColorPicker *picker = self;
    Pick pick = {0};
    if (!color_picker_handle(picker, ui, event, &pick))
        return false;
    apply_pick(picker, ui, pick);
    if (!picker->property)
        close_panel(picker, ui);
    return true;
}

static void background_panel_paint_over(const void *self, const Ui *ui, DynPainter painter) {
    color_picker_paint_over(self, ui, painter);
}

static const PanelVTable background_panel_vtable = {
    .any = VTABLE_HEAD_OF(ColorPicker, NULL),
    .build = background_panel_build,
    .handle = background_panel_handle,
    .paint_over = background_panel_paint_over,
};

BoxPanel background_panel_new(void) {
    return (BoxPanel){.any = box_from(&background_panel_vtable.any, &(ColorPicker){0})};
}
