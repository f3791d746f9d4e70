#include "ui/properties/dock.h"

#include "editor/selection.h"
#include "editor/viewing.h"
#include "ui/kit/beside.h"
#include "ui/kit/controls.h"
#include "ui/kit/panel.h"

enum { MOST_CHECKED = 200, TAB_WIDTH = 104, PICKER_GAP = 8 };

#define ICON_PANEL "B3 4 14 12 2 M12 4 V16"

void dock_follow(Dock *dock, const Editor *editor) {
    const GArray *selection = editor->selection;
    const Id first = selection->len > 0 ? g_array_index(selection, Id, 0) : 0;
    if (first != dock->first || selection->len != dock->count)
        *dock = (Dock){.first = first, .count = selection->len};
}

typedef enum { COVERS_NOTHING, COVERS_AN_EDGE, COVERS_AN_OBJECT } Cover;

/* A selection too large to check is also too large to hide. */
static Cover cover_of(const Editor *editor, Rect panel) {
    Cover cover = COVERS_NOTHING;
    const GArray *selection = editor->selection;
    for (guint i = 0; selection->len <= MOST_CHECKED && i < selection->len; i++) {
        const size_t index = scene_find(editor->scene, g_array_index(selection, Id, i));
        const Rect box = index == SCENE_NONE ? RECT_NOWHERE : footprint_on_screen(editor, index);
        if (rect_is_nowhere(box) || !rect_overlaps(rect_grown(box, UI_PAD), panel))
            continue;
        if (rect_contains(panel, rect_center(box)))
            return COVERS_AN_OBJECT;
        cover = COVERS_AN_EDGE;
    }
    return cover;
}

/* The panel moves, and the drawing does not, so that a double click still lands on its object. */
Rect dock_place(Dock *dock, const Ui *ui, Size size, bool is_in_use) {
    const Editor *editor = ui->editor;
    const Rect sides[] = {
        {ui_free_width(ui) - UI_MARGIN - size.w, BELOW_BARS, size.w, size.h},
        {layers_panel_edge(editor) + UI_MARGIN, BELOW_BARS, size.w, size.h},
    };
    if (!is_in_use) {
        const Cover here = cover_of(editor, sides[dock->is_left]),
                    there = cover_of(editor, sides[!dock->is_left]);
        dock->is_left ^= there < here;
        dock->gives_way = MIN(here, there) == COVERS_AN_OBJECT;
    }
    const bool is_folded = (dock->gives_way || editor->settings.fold_panel) && !dock->is_asked_for;
    return is_folded ? RECT_NOWHERE : sides[dock->is_left];
}

void dock_fold_button(Dock *dock, Ui *ui, Rect box) {
    if (!ui_icon_button(ui, ui_key("property-fold"), box, ICON_PANEL, ui->theme->muted,
                        "Fold the panel"))
        return;
    if (!dock->gives_way && !ui->editor->settings.fold_panel)
        ui->command = *command_named("fold-panel");
    dock->is_asked_for = false;
}

void dock_tab(Dock *dock, Ui *ui) {
    const Rect box = {ui_free_width(ui) - UI_MARGIN - TAB_WIDTH, BELOW_BARS, TAB_WIDTH, UI_TOOL};
    ui_panel(ui, ui_key("property-panel"), box);
    if (!ui_button(ui, ui_key("property-unfold"), rect_grown(box, -UI_PAD),
                   (ButtonLook){.label = "Properties"}))
        return;
    if (ui->editor->settings.fold_panel)
        ui->command = *command_named("fold-panel");
    dock->is_asked_for = dock->gives_way;
}

double dock_beside(const Dock *dock, Rect panel, double width) {
    return dock->is_left ? panel.x + panel.w + PICKER_GAP + width : panel.x - PICKER_GAP;
}
