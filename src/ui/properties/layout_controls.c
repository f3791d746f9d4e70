#include "ui/properties/layout_controls.h"

#include "editor/edits/style.h"
#include "editor/layout/components.h"
#include "editor/selection.h"
#include "scene/components/detach.h"
#include "scene/components/instances.h"
#include "ui/kit/controls.h"

enum { GAP = 4, STRETCH = PIN_END + 1 };

Rect half_of(Rect box, bool is_second) {
    const double half = floor((box.w - GAP) / 2);
    return (Rect){is_second ? box.x + box.w - half : box.x, box.y, half, box.h};
}

/* The choice that the selection has for that property of the node, or -1 if it has several. */
static int common_choice(const Summary *summary, int property) {
    const Finding *finding = summary_find(summary, node_properties[property].name);
    return finding && !finding->is_mixed ? finding->value.index : -1;
}

static int choose(Ui *ui, int property, Rect box, const char *const *names, int chosen) {
    return ui_mixed_select(ui, ui_key("property-%s", node_properties[property].name), box, names,
                           chosen);
}

void sizing_control(Ui *ui, const Summary *summary, Rect box) {
    static const char *const titles[] = {"Fixed", "Hug", "Fill"};
    const bool is_offered[] = {true, summary->can_hug, summary->can_fill};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const int current = common_choice(summary, NODE_SIZE_X + axis);
        const char *names[G_N_ELEMENTS(titles) + 1] = {0};
        int rules[G_N_ELEMENTS(titles)], count = 0, chosen = -1;
        for (int rule = SIZE_FIXED; rule <= SIZE_FILL; rule++) {
            if (!is_offered[rule] && rule != current)
                continue;
            chosen = rule == current ? count : chosen;
            names[count] = titles[rule];
            rules[count++] = rule;
        }
        const int picked = choose(ui, NODE_SIZE_X + axis, half_of(box, axis), names, chosen);
        if (picked >= 0 && picked < count)
            edit_property(ui->editor, &node_properties[NODE_SIZE_X + axis],
                          (Value){.index = rules[picked]});
    }
}

static void pin_selection(Editor *editor, Axis axis, int choice) {
    edit_begin(editor);
    g_autoptr(Indexes) roots = selection_roots(editor);
    for (guint i = 0; i < roots->len; i++) {
        Node *node = scene_edit_node(editor->scene, INDEX_AT(roots, i));
        node->pins[axis] = choice == STRETCH ? PIN_START : choice;
        if (choice == STRETCH || node->size_rules[axis] == SIZE_FILL)
            node->size_rules[axis] = choice == STRETCH ? SIZE_FILL : SIZE_FIXED;
    }
    editor_commit(editor);
}

void pins_control(Ui *ui, const Summary *summary, Rect box) {
    static const char *const names[][STRETCH + 2] = {{"Left", "Centre", "Right", "Both"},
                                                     {"Top", "Middle", "Bottom", "Both"}};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const int chosen = common_choice(summary, NODE_SIZE_X + axis) == SIZE_FILL
                               ? STRETCH
                               : common_choice(summary, NODE_PIN_X + axis);
        const int picked = choose(ui, NODE_PIN_X + axis, half_of(box, axis), names[axis], chosen);
        if (picked >= 0)
            pin_selection(ui->editor, (Axis)axis, picked);
    }
}

void master_control(Ui *ui, Rect box) {
    Editor *editor = ui->editor;
    const size_t instance = selection_only(editor);
    if (instance == SCENE_NONE)
        return;
    g_autoptr(Indexes) masters = masters_to_swap_in(editor);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    int chosen = -1;
    for (guint i = 0; i < masters->len; i++) {
        g_ptr_array_add(
            names,
            g_strdelimit(g_strdup(master_title(editor->scene, INDEX_AT(masters, i))), "\n", ' '));
        if (INDEX_AT(masters, i) == instance_master(editor->scene, instance))
            chosen = (int)i;
    }
    g_ptr_array_add(names, NULL);
    const int picked =
        ui_select(ui, ui_key("property-master"), box, (const char *const *)names->pdata, chosen);
    if (picked < 0 || picked == chosen)
        return;
    const Id master = scene_node(editor->scene, INDEX_AT(masters, picked))->id;
    edit_begin(editor);
    instance_swap(editor->scene, selection_only(editor), scene_find(editor->scene, master));
    editor_commit(editor);
}

void instance_buttons(Ui *ui, Rect box) {
    static const struct {
        const char *command, *label;
        double share;
    } buttons[] = {{"go-to-master", "Edit master", 0.42},
                   {"reset-overrides", "Reset", 0.27},
                   {"detach", "Detach", 0.31}};
    const size_t count = G_N_ELEMENTS(buttons);
    const double room = box.w - (double)(count - 1) * GAP;
    for (size_t i = 0; i < count; i++) {
        const Command *command = command_named(buttons[i].command);
        box.w = floor(room * buttons[i].share);
        ui_command(ui, ui_key("property-%s", command->name), box, command,
                   (ButtonLook){buttons[i].label, "secondary", .tooltip = command->title});
        box.x += box.w + GAP;
    }
}

bool override_button(Ui *ui, const char *name, const char *other, Rect box) {
    Editor *editor = ui->editor;
    if (!selection_overrides(editor, name) && !(other && selection_overrides(editor, other)))
        return false;
    const Id key = ui_key("property-%s-reset", name);
    const bool is_clicked = ui_button(
        ui, key, box, (ButtonLook){.tooltip = "Differs from the master · Click to reset"});
    const Rect dot = rect_around((Point){box.x + 5, rect_center(box).y}, (Size){5, 5});
    paint_fill(ui_art_begin(ui), path_ellipse(dot), ui->theme->accent);
    ui_art_end(ui, ui_part(key, "dot"), dot);
    if (is_clicked) {
        edit_begin(editor);
        selection_reset_override(editor, name);
        if (other)
            selection_reset_override(editor, other);
        editor_commit(editor);
    }
    return true;
}
