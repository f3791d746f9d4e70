#include "ui/properties/named_colors.h"

#include "editor/edits/background.h"
#include "editor/edits/names.h"
#include "editor/layout/variables.h"
#include "scene/variables/accent.h"
#include "scene/variables/variables.h"
#include "ui/kit/controls.h"

#include <string.h>

enum { COLUMNS = 2, MOST_CHIPS = 6, CHIP = 24, SWATCH = 16, LINE = 26, GAP = 4, FOOT = 10 };

void named_colors_follow(ColorPicker *picker, const GArray *named) {
    if (!picker->is_editing || !picker->edited.name)
        return;
    guint i = named->len - 1;
    while (i > 0 && SWATCH_AT(named, i).name != picker->edited.name)
        i--;
    picker->edited = SWATCH_AT(named, i);
}

double named_colors_height(const GArray *named) {
    const guint rows = (MIN(named->len, MOST_CHIPS) + COLUMNS - 1) / COLUMNS;
    return (double)rows * CHIP + GAP + LINE + FOOT;
}

static Rect chip_box(Rect box, size_t place) {
    const double width = floor(box.w / COLUMNS);
    const size_t row = place / COLUMNS;
    return (Rect){box.x + (double)(place % COLUMNS) * width, box.y + (double)row * CHIP, width,
                  CHIP};
}

static bool chip(Ui *ui, Id key, Rect box, Swatch swatch, bool is_chosen) {
    const char *name = symbol_text(swatch.name);
    const bool is_clicked =
        ui_button(ui, key, box, (ButtonLook){.is_chosen = is_chosen, .tooltip = name});
    const DynPainter painter = ui_art_begin(ui);
    paint_swatch(painter, (Rect){box.x + GAP, box.y + GAP, SWATCH, SWATCH},
                 canvas_color(ui->editor, swatch.color), ui->theme);
    paint_line(painter, name, UI_TEXT, (Rect){box.x + CHIP + 2, box.y, box.w - CHIP - GAP, box.h},
               is_chosen ? ui->theme->accent_text : ui->theme->text);
    ui_art_end(ui, ui_part(key, "art"), rect_grown(box, -1));
    return is_clicked;
}

static Pick chips(ColorPicker *picker, Ui *ui, const GArray *named, Swatch chosen, Rect box) {
    const size_t page = named->len > MOST_CHIPS ? MOST_CHIPS - 1 : MOST_CHIPS;
    if (picker->first_named >= named->len || named->len <= MOST_CHIPS)
        picker->first_named = 0;
    Pick pick = {0};
    for (size_t place = 0, i = picker->first_named; place < page && i < named->len; place++, i++) {
        const Swatch swatch = SWATCH_AT(named, i);
        if (!chip(ui, ui_key("picker-named-%zu", i), chip_box(box, place), swatch,
                  swatch.name == chosen.name))
            continue;
        if (picker->is_editing && picker->edited.name)
            picker->edited = swatch;
        else
            pick = (Pick){PICK_CHOSEN, swatch};
    }
    if (page < MOST_CHIPS && ui_button(ui, ui_key("picker-named-more"), chip_box(box, page),
                                       (ButtonLook){.label = "More…"}))
        picker->first_named += page;
    return pick;
}

/* What the picker is open for takes the new colour, in the same undo step. */
static void add_named(ColorPicker *picker, Ui *ui, Color color) {
    Editor *editor = ui->editor;
    edit_begin(editor);
    const Swatch added = {named_color_add(editor->scene, color), color};
    if (!picker->is_editing)
        selection_bind_color(editor, picker->property, added.name);
    else if (!picker->edited.name)
        recolor(editor, picker->edited, added);
    editor_commit(editor);
    color_picker_edit(picker, added);
    ui->focus_wanted = ui_key("picker-name");
}

static void rename_edited(ColorPicker *picker, Editor *editor, size_t variable, const char *name) {
    const Id id = scene_node(editor->scene, variable)->id;
    edit_begin(editor);
    names_set(editor, scene_find(editor->scene, id), name);
    editor_commit(editor);
    picker->edited.name =
        symbol_intern(scene_node(editor->scene, scene_find(editor->scene, id))->name);
}

static void editing_line(ColorPicker *picker, Ui *ui, Rect line) {
    Editor *editor = ui->editor;
    const char *name = symbol_text(picker->edited.name);
    const Rect last = {line.x + line.w - LINE, line.y, LINE, LINE};
    if (strcmp(name, ACCENT_NAME) == 0) {
        ui_caption(ui, ui_key("picker-accent"), (Rect){line.x, line.y, line.w - LINE, LINE},
                   "Widgets follow this colour", (TextStyle){.size = 12}, ui->theme->muted);
    } else {
        g_autofree char *typed = g_strdup(ui_hinted_field(
            ui, ui_key("picker-name"), (Rect){line.x, line.y, line.w - 2 * LINE - GAP, LINE}, name,
            "Name", FIELD_LINE));
        if (typed && *g_strstrip(typed))
            rename_edited(picker, editor, variable_named(editor->scene, name), typed);
        if (ui_icon_button(ui, ui_key("picker-remove"), rect_moved(last, (Point){-LINE, 0}),
                           ICON_CLOSE, ui->theme->muted,
                           "Remove the name; objects keep the colour")) {
            edit_begin(editor);
            variable_remove(editor->scene,
                            variable_named(editor->scene, symbol_text(picker->edited.name)));
            editor_commit(editor);
            picker->is_closing = true;
        }
    }
    if (ui_icon_button(ui, ui_key("picker-add"), last, "M10 5 V15 M5 10 H15", ui->theme->muted,
                       "Add a named colour"))
        add_named(picker, ui, picker->edited.color);
}

Pick named_colors_build(ColorPicker *picker, Ui *ui, const GArray *named, Swatch chosen, Rect box) {
    const bool edits_named = picker->is_editing && picker->edited.name;
    const Pick pick = chips(picker, ui, named, chosen, box);
    const Rect line = {box.x, box.y + box.h - FOOT - LINE, box.w, LINE};
    if (edits_named) {
        editing_line(picker, ui, line);
    } else if (chosen.name) {
        if (ui_button(ui, ui_key("picker-edit"), line,
                      (ButtonLook){"Change it everywhere", .variant = "secondary"}))
            color_picker_edit(picker, chosen);
    } else if (ui_button(ui, ui_key("picker-add"), line,
                         (ButtonLook){"Name this colour", "secondary",
                                      .disabled = !color_is_visible(chosen.color)})) {
        add_named(picker, ui, chosen.color);
    }
    return pick;
}
