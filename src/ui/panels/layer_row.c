#include "ui/panels/layer_row.h"

#include "editor/edits/style.h"
#include "object/label.h"
#include "scene/connectors/connectors.h"
#include "scene/query.h"
#include "ui/kit/controls.h"
#include "ui/panels/layer_tree.h"
#include "ui/properties/edit.h"

#include <string.h>

enum { ICON_WIDTH = 22, TOGGLE = 22, MAX_LEVELS = 6, TITLE_CHARACTERS = 60 };

#define ICON_EYE "M3.5 10 C6.5 4.8 13.5 4.8 16.5 10 C13.5 15.2 6.5 15.2 3.5 10 Z O10 10 1.6"
#define ICON_SHUT_EYE                                                                              \
    "M3.5 8.5 C6.5 13.5 13.5 13.5 16.5 8.5 M10 12.4 V14.6 M6 11.3 L4.8 13.2 M14 11.3 L15.2 13.2"
#define ICON_LOCKED "B5.5 9 9 6.5 1.5 M7.3 9 V7 C7.3 3.5 12.7 3.5 12.7 7 V9"
#define ICON_UNLOCKED "B5.5 9 9 6.5 1.5 M7.3 9 V6.5 C7.3 3.4 11.8 3.2 12.6 5.6"

/* A text may be very long, and only its start can show. */
static char *first_words(const char *text) {
    const char *start = text + strspn(text, " \t\n"), *end = start;
    for (int i = 0; i < TITLE_CHARACTERS && *end && *end != '\n'; i++)
        end = g_utf8_next_char(end);
    return end > start ? g_strndup(start, (size_t)(end - start)) : NULL;
}

/* Its name or its label; NULL if it has neither, or is no object. */
static char *own_title(const Scene *scene, size_t index) {
    if (index == SCENE_NONE)
        return NULL;
    const DynDraw object = scene_object(scene, index);
    char *title = first_words(scene_node(scene, index)->name);
    if (!title && label_of(object).vtable) {
        const DrawContext context = scene_context(scene, index);
        const LabelLayout layout = label_layout(label_of(object), &context);
        title = layout.secret ? NULL : first_words(layout.text);
        title = !title && layout.placeholder ? first_words(layout.placeholder) : title;
    }
    return title;
}

/* Arrows are told apart by what they join. */
static char *connector_title(const Scene *scene, size_t index) {
    g_autofree char *from = own_title(scene, connector_target(scene, index, END_FROM));
    g_autofree char *to = own_title(scene, connector_target(scene, index, END_TO));
    return from && to ? g_strdup_printf("%s → %s", from, to) : NULL;
}

char *layer_title(const Scene *scene, size_t index) {
    const DynDraw object = scene_object(scene, index);
    char *title = own_title(scene, index);
    if (!title && object_is_connector(object))
        title = connector_title(scene, index);
    return title ? title : g_strdup(object_type(object)->title);
}

Id layer_name_key(void) {
    return ui_key("layer-name");
}

void layer_set(Editor *editor, size_t index, const Property *property, Value value) {
    edit_begin(editor);
    edit_node(editor, index, property, value);
    editor_commit(editor);
}

/* It shows while it is set, and on the row that is hovered. */
static void toggle(Ui *ui, const LayerRow *row, const Property *flag, bool is_set, double right,
                   const char *icon, const char *tooltip) {
    const Rect box = {right - TOGGLE, row->box.y + 2, TOGGLE, row->box.h - 4};
    if ((is_set || row->is_hovered) &&
        ui_icon_button(ui, ui_part(row->key, flag->name), box, icon,
                       is_set ? ui->theme->text : ui->theme->muted, tooltip))
        layer_set(ui->editor, row->index, flag, (Value){.flag = !is_set});
}

static void paint_type_icon(DynPainter painter, const char *icon, Point center, Color ink) {
    paint_push_transform(painter, transform_scaling(0.8, center));
    paint_icon(painter, icon, (Point){0, 0}, ink);
    paint_pop(painter);
}

bool layer_row_build(Ui *ui, const LayerRow *row) {
    const Scene *scene = ui->editor->scene;
    const Theme *theme = ui->theme;
    const Rect box = row->box;
    const bool locked = scene_node(scene, row->index)->locked,
               hidden = scene_node(scene, row->index)->hidden;
    const double left = box.x +
                        (double)MIN(layer_tree_depth(scene, row->index), MAX_LEVELS) * LAYER_INDENT,
                 right = box.x + box.w - 2, title_left = left + LAYER_FOLD_WIDTH + ICON_WIDTH;
    const double toggles = row->is_hovered || locked ? 2 * TOGGLE : hidden ? TOGGLE : 0;
    const double strength = scene_is_shown(scene, row->index) ? 1 : 0.45;
    const char *icon = object_type(scene_object(scene, row->index))->icon;
    g_autofree char *title = layer_title(scene, row->index);

    const DynPainter painter = ui_art_begin(ui);
    if (row->is_selected || row->is_hovered)
        paint_fill(painter, path_crisp_box(rect_inset(box, 0, 1), 6),
                   row->is_selected ? theme->accent_soft : theme->field);
    if (icon)
        paint_type_icon(
            painter, icon, (Point){left + LAYER_FOLD_WIDTH + 8, rect_center(box).y},
            color_faded(row->is_selected ? theme->accent_text : theme->muted, strength));
    if (!row->is_renamed)
        paint_line(painter, title, UI_TEXT,
                   (Rect){title_left, box.y, right - toggles - title_left, box.h},
                   color_faded(row->is_selected ? theme->accent_text : theme->text, strength));
    ui_art_end(ui, row->key, box);

    const bool folds =
        layer_tree_has_children(scene, row->index) &&
        ui_icon_button(ui, ui_part(row->key, "fold"),
                       (Rect){left, box.y + 2, LAYER_FOLD_WIDTH, box.h - 4},
                       row->is_folded ? ICON_FOLDED : ICON_UNFOLDED, theme->muted, NULL);
    if (row->is_renamed) {
        const Rect field = {title_left - 4, box.y + 2, right - title_left + 4, box.h - 4};
        const char *typed = ui_hinted_field(ui, layer_name_key(), field,
                                            scene_node(scene, row->index)->name, title, FIELD_LINE);
        if (ui->report.submitted == layer_name_key())
            ui->focus_wanted = 0; /* the field goes away, so the focus cannot stay in it */
        if (typed)
            layer_set(ui->editor, row->index, &node_properties[NODE_NAME], (Value){.text = typed});
        return folds;
    }
    toggle(ui, row, &node_properties[NODE_LOCKED], locked, right - TOGGLE,
           locked ? ICON_LOCKED : ICON_UNLOCKED, locked ? "Unlock" : "Lock");
    toggle(ui, row, &node_properties[NODE_HIDDEN], hidden, right, hidden ? ICON_SHUT_EYE : ICON_EYE,
           hidden ? "Show" : "Hide");
    return folds;
}
