#include "ui/properties/color_controls.h"

#include "editor/edits/background.h"
#include "scene/variables/variables.h"
#include "ui/kit/controls.h"
#include "ui/kit/focus.h"

enum { SWATCHES = 6, MOST_NAMED = 3, SWATCH = 18, PITCH = 23, ROW_LENGTH = 10, MOST_ROWS = 2 };

const Property selection_colors = {.name = "colors", .kind = PROPERTY_COLOR};

static Rect swatch_box(Rect row, size_t place) {
    return (Rect){row.x + 2 + (double)place * PITCH, row.y + (row.h - SWATCH) / 2, SWATCH, SWATCH};
}

/* It shows the colour, or a dash for a mixed one. */
static void picker_button(Ui *ui, ColorPicker *picker, const Finding *finding, Rect box) {
    const Id key = ui_key("property-%s", finding->property->name);
    const bool is_open = picker->property == finding->property;
    if (ui_button(
            ui, key, box,
            (ButtonLook){.is_chosen = is_open,
                         .tooltip = finding->is_mixed ? "Mixed · More colours" : "More colours"})) {
        color_picker_toggle(picker, finding->property);
        if (picker->property && ui_focused(ui) == key)
            color_picker_take_focus(picker, ui, key);
    }
    if (picker->property == finding->property)
        picker->opener = box;
    const Rect swatch = rect_grown(box, ui_focused(ui) == key ? -4 : -2);
    const Color color =
        finding->is_mixed ? ui->theme->track : canvas_color(ui->editor, finding->value.color);
    const DynPainter painter = ui_art_begin(ui);
    paint_swatch(painter, swatch, color_is_visible(color) ? color : ui->theme->surface, ui->theme);
    paint_icon(painter, finding->is_mixed ? "M6.5 10 H13.5" : ICON_UNFOLDED, rect_center(swatch),
               color_is_visible(color) ? color_legible_on(color) : ui->theme->muted);
    ui_art_end(ui, ui_part(key, "color"), swatch);
}

/* None, the first of the drawing's own colours, and then the usual ones. */
static GArray *quick_colors(const Scene *scene, const Property *property) {
    static const Color strong[] = {COLOR_INK, 0x4f46e5ff, COLOR_MARK, 0x2f9e44ff, 0xf08c00ff};
    static const Color soft[] = {COLOR_WHITE, 0xa5d8ffff, 0xffc9c9ff, 0xb2f2bbff, 0xffec99ff};
    GArray *quick = named_colors(scene);
    if (variable_named(scene, symbol_text(SWATCH_AT(quick, 0).name)) == SCENE_NONE)
        g_array_remove_index(quick, 0);
    g_array_prepend_vals(g_array_set_size(quick, MIN(quick->len, MOST_NAMED)), &(Swatch){0}, 1);
    const Color *usual = property->panel.control == CONTROL_PALE_COLORS ? soft : strong;
    while (quick->len < SWATCHES)
        g_array_append_vals(quick, &(Swatch){.color = *usual++}, 1);
    return quick;
}

void color_control(Ui *ui, ColorPicker *picker, const Finding *finding, Rect box) {
    const Property *property = finding->property;
    g_autoptr(GArray) quick = quick_colors(ui->editor->scene, property);
    for (size_t i = 0; i < SWATCHES; i++)
        if (ui_swatch(ui, ui_key("property-%s-%zu", property->name, i), swatch_box(box, i),
                      SWATCH_AT(quick, i),
                      !finding->is_mixed &&
                          swatches_match(SWATCH_AT(quick, i),
                                         (Swatch){finding->color_name, finding->value.color})))
            edit_color(ui->editor, property, SWATCH_AT(quick, i));
    picker_button(ui, picker, finding, (Rect){box.x + box.w - box.h, box.y, box.h, box.h});
}

size_t color_row_count(const Summary *summary) {
    return summary->colors ? MIN((summary->colors->len + ROW_LENGTH - 1) / ROW_LENGTH, MOST_ROWS)
                           : 0;
}

void color_row(Ui *ui, ColorPicker *picker, const Summary *summary, size_t row, Rect box) {
    for (size_t i = row * ROW_LENGTH; i < MIN(summary->colors->len, (row + 1) * ROW_LENGTH); i++) {
        const Swatch swatch = SWATCH_AT(summary->colors, i);
        const Id key = ui_key("property-colors-%zu", i);
        const bool is_open =
            picker->property == &selection_colors && swatches_match(swatch, picker->edited);
        if (!ui_swatch(ui, key, swatch_box(box, i % ROW_LENGTH), swatch, is_open))
            continue;
        color_picker_close(picker);
        if (is_open)
            return;
        color_picker_toggle(picker, &selection_colors);
        color_picker_edit(picker, swatch);
        picker->opener = box;
        if (ui_focused(ui) == key)
            color_picker_take_focus(picker, ui, key);
    }
}
