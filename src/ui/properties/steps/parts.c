#include "ui/properties/steps/parts.h"

#include "editor/edits/steps.h"
#include "scene/variables/variables.h"
#include "ui/properties/edit.h"
#include "ui/properties/formula_field.h"

#include <string.h>

enum { MAX_LISTED = 100 };

Rect row_take_left(StepRow *row, double width) {
    const Rect taken = {row->box.x, row->box.y, width, row->box.h};
    row->box.x += width + STEP_GAP;
    row->box.w -= width + STEP_GAP;
    return taken;
}

Rect row_take_right(StepRow *row, double width) {
    row->box.w -= width;
    return (Rect){row->box.x + row->box.w + 2, row->box.y + 1, width, row->box.h - 2};
}

void row_word(StepRow *row, const char *part, const char *text) {
    ui_caption(row->ui, ui_part(row->key, part), row_take_left(row, STEP_WORD), text,
               (TextStyle){.size = 13, .align = ALIGN_RIGHT}, row->ui->theme->muted);
}

void row_save(StepRow *row) {
    edit_begin(row->ui->editor);
    steps_put(row->scene, scene_find(row->scene, row->editor->object), row->position, &row->step);
    editor_commit(row->ui->editor);
    row->editor->current = row->position;
}

bool row_formula_button(StepRow *row, const char *part, bool is_on) {
    return ui_icon_button(row->ui, ui_part(row->key, part), row_take_right(row, STEP_ICON),
                          ICON_FORMULA, is_on ? row->ui->theme->accent_text : row->ui->theme->muted,
                          is_on ? "Use no formula" : "Use a formula");
}

void row_open_picker(StepRow *row, StepPart part, const Wanted *wanted, Id opener) {
    StepEditor *editor = row->editor;
    object_picker_open(&editor->picker, wanted, opener, row->scene,
                       scene_find(row->scene, editor->object));
    editor->current = row->position;
    editor->picked_part = part;
    editor->picker_top = row->box.y - 8;
}

Scalar value_held(const Scene *scene, size_t index) {
    return index == SCENE_NONE ? (Scalar){0} : scene_value(scene, index);
}

bool holds_value(const Scene *scene, size_t index) {
    return value_held(scene, index).kind != SCALAR_NONE;
}

static Scalar lasting_text(const char *text) {
    return (Scalar){SCALAR_TEXT, .text = symbol_text(symbol_intern(text))};
}

static Scalar option_control(Ui *ui, Id key, Rect box, const Texts *options, const char *text) {
    const char *names[MAX_LISTED + 1] = {0};
    int chosen = -1;
    for (size_t i = options->count; i-- > 0;) {
        names[i] = texts_at(options, i);
        chosen = strcmp(names[i], text) == 0 ? (int)i : chosen;
    }
    const int picked = ui_select(ui, key, box, names, chosen);
    return picked >= 0 && (size_t)picked < options->count ? lasting_text(names[picked])
                                                          : (Scalar){0};
}

Scalar value_control(Ui *ui, Id key, Rect box, size_t index, Scalar value) {
    const Scene *scene = ui->editor->scene;
    const ScalarKind kind = value_held(scene, index).kind;
    if (kind == SCALAR_FLAG) {
        const int picked = ui_select(ui, key, box, (const char *const[]){"Off", "On", NULL},
                                     scalar_to_flag(value));
        return picked < 0 ? (Scalar){0} : (Scalar){SCALAR_FLAG, .flag = picked};
    }
    g_autofree char *text = scalar_to_text(value);
    const DynWidget widget = kind ? widget_of(scene_object(scene, index)) : (DynWidget){0};
    const Texts *options =
        widget.vtable && widget_role(widget) != ROLE_TABLE ? widget_options(widget) : NULL;
    if (options && options->count <= MAX_LISTED && value.kind != SCALAR_NUMBER)
        return option_control(ui, key, box, options, text);
    const char *typed = ui_hinted_field(
        ui, key, box, text, kind == SCALAR_NUMBER ? "A number" : "Some text", FIELD_LINE);
    /* A rehearsed edit is cancelled at once, so each draft need not become a symbol for ever. */
    if (typed && kind != SCALAR_NUMBER && ui->editor->document.is_rehearsing)
        return (Scalar){SCALAR_TEXT, .text = typed};
    if (!typed || kind != SCALAR_NUMBER)
        return typed ? lasting_text(typed) : (Scalar){0};
    const double number = typed_number(ui->editor, typed);
    return isnan(number) ? (Scalar){0}
                         : (Scalar){SCALAR_NUMBER,
                                    .number = clamp(number, -COORDINATE_LIMIT, COORDINATE_LIMIT)};
}
