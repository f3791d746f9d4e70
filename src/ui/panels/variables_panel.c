/* The drawing's variables. In Play it shows their live values, and what came of the last steps. */
#include "editor/edits/conditions.h"
#include "editor/edits/names.h"
#include "editor/layout/variables.h"
#include "scene/variables/bindings.h"
#include "scene/variables/variables.h"
#include "ui/kit/controls.h"
#include "ui/kit/panel.h"
#include "ui/panels/layer_row.h"
#include "ui/properties/edit.h"
#include "ui/properties/formula_field.h"
#include "ui/properties/steps/rows.h"

enum {
    INSET = 12,
    HEADING = 40,
    ROW = 30,
    FIELD = 26,
    NAME_WIDTH = 92,
    GAP = 4,
    BUTTON = 24,
    NOTE = 18,
    MOST_OUTCOMES = 6
};

typedef struct {
    Scroller scroller;
    Rect box;
} VariablesPanel;

static void set_typed(Editor *editor, Id id, const char *typed) {
    Scene *scene = editor->scene;
    edit_begin(editor);
    const size_t index = scene_find(scene, id);
    scene_bind(
        scene, index,
        property_find_purpose(object_type(scene_object(scene, index))->properties, PURPOSE_VALUE),
        *typed == '=' ? typed + 1 + (typed[1] == ' ') : NULL);
    if (*typed != '=')
        scene_set_value(scene, index, scalar_from_typed(typed));
    editor_commit(editor);
}

static void edited_row(Ui *ui, size_t place, size_t index, Rect row) {
    Editor *editor = ui->editor;
    const Node *node = scene_node(editor->scene, index);
    const Id id = node->id, key = ui_key("variable-%zu", place);
    const char *formula = scene_value_binding(editor->scene, index);
    const Scalar value = scene_value(editor->scene, index);
    g_autofree char *shown = formula ? g_strconcat("= ", formula, NULL) : scalar_to_typed(value);
    g_autofree char *name =
        g_strdup(ui_hinted_field(ui, ui_part(key, "name"), (Rect){row.x, row.y, NAME_WIDTH, FIELD},
                                 node->name, "Name", FIELD_LINE));
    g_autofree char *typed = g_strdup(formula_field(
        ui, ui_part(key, "value"),
        (Rect){row.x + NAME_WIDTH + GAP, row.y, row.w - NAME_WIDTH - BUTTON - GAP, FIELD}, shown,
        id, true));
    const bool is_removed = ui_icon_button(
        ui, ui_part(key, "remove"), (Rect){row.x + row.w - BUTTON + GAP, row.y, BUTTON, FIELD},
        ICON_CLOSE, ui->theme->muted, "Remove this variable");
    if (typed)
        set_typed(editor, id, typed);
    if (!name && !is_removed)
        return;
    edit_begin(editor);
    if (is_removed)
        variable_remove(editor->scene, scene_find(editor->scene, id));
    else
        names_set(editor, scene_find(editor->scene, id), g_strstrip(name));
    editor_commit(editor);
}

static void live_row(Ui *ui, size_t place, size_t index, Rect row) {
    const Scene *scene = ui->editor->scene;
    const Id key = ui_key("variable-%zu", place);
    g_autofree char *value = g_strdelimit(scalar_to_typed(scene_value(scene, index)), "\n", ' ');
    ui_caption(ui, ui_part(key, "title"), (Rect){row.x, row.y, NAME_WIDTH, FIELD},
               scene_node(scene, index)->name, UI_TEXT, ui->theme->muted);
    ui_caption(ui, ui_part(key, "live"),
               (Rect){row.x + NAME_WIDTH + GAP, row.y, row.w - NAME_WIDTH - GAP, FIELD}, value,
               UI_TEXT, ui->theme->text);
}

static double outcome_height(const StepOutcome *outcome) {
    return outcome->has_run ? NOTE + GAP : 2 * NOTE + GAP;
}

static void outcome_rows(Ui *ui, const StepOutcome *outcomes, guint count, Rect row) {
    const Scene *scene = ui->editor->scene;
    const TextStyle small = {.size = 12};
    ui_rule(ui, ui_key("variable-rule"), (Point){row.x - INSET, row.y}, VARIABLES_WIDTH);
    ui_caption(ui, ui_key("variable-steps"), (Rect){row.x, row.y, row.w, HEADING}, "The last steps",
               UI_TITLE, ui->theme->text);
    row.y += HEADING - GAP;
    for (guint i = 0; i < count; row.y += outcome_height(&outcomes[i++])) {
        const Step *step = &outcomes[i].step;
        const size_t target = scene_find(scene, step->target);
        g_autofree char *title = target == SCENE_NONE ? NULL : layer_title(scene, target),
                        *condition = condition_words(step);
        g_autofree char *words = g_strjoin(" ", step_verb_title(step->verb), title, NULL),
                        *why = g_strconcat("Stopped. It needs: ", condition, NULL);
        ui_caption(ui, ui_key("variable-step-%u", i), (Rect){row.x, row.y, row.w, NOTE}, words,
                   small, outcomes[i].has_run ? ui->theme->text : ui->theme->muted);
        if (!outcomes[i].has_run)
            ui_caption(ui, ui_key("variable-stopped-%u", i),
                       (Rect){row.x, row.y + NOTE, row.w, NOTE}, why, small, ui_error_color(ui));
    }
}

static void add_variable(VariablesPanel *panel, Ui *ui, size_t place) {
    edit_begin(ui->editor);
    g_autofree char *name = variable_free_name(ui->editor->scene, "count");
    variable_add(ui->editor->scene, name, (Scalar){SCALAR_NUMBER, .number = 0});
    editor_commit(ui->editor);
    panel->scroller.first = (double)place;
    ui->focus_wanted = ui_part(ui_key("variable-%zu", place), "name");
}

static void variables_build(void *self, Ui *ui) {
    VariablesPanel *panel = self;
    Editor *editor = ui->editor;
    panel->box = RECT_NOWHERE;
    if (!editor->interface.shows_variables)
        return;
    g_autoptr(Indexes) variables = scene_variables(editor->scene);
    const GArray *all = editor->play ? play_outcomes(editor->play) : NULL;
    const guint outcomes = all ? MIN(all->len, MOST_OUTCOMES) : 0;
    double foot = outcomes > 0 ? HEADING : 0;
    for (guint i = 0; i < outcomes; i++)
        foot += outcome_height(&g_array_index(all, StepOutcome, i));
    const size_t shown =
        (size_t)clamp(floor((ui->window.h - 2 * BELOW_BARS - HEADING - foot - 2 * GAP) / ROW), 1,
                      MAX(variables->len, 1));
    const size_t first = scroller_fit(&panel->scroller, shown, variables->len);
    panel->box = (Rect){UI_MARGIN, BELOW_BARS, VARIABLES_WIDTH,
                        HEADING + (double)shown * ROW + 2 * GAP + foot};
    ui_panel(ui, ui_key("variables-panel"), panel->box);
    Rect row = {panel->box.x + INSET, panel->box.y, VARIABLES_WIDTH - 2 * INSET, HEADING};
    ui_caption(ui, ui_key("variables-title"), row, "Variables", UI_TITLE, ui->theme->text);
    ui_command(
        ui, ui_key("variables-close"),
        (Rect){row.x + row.w - BUTTON + GAP, row.y + 7, BUTTON, FIELD},
        &(Command){.name = "variables", .title = "Close", .run = command_named("variables")->run},
        (ButtonLook){.icon = ICON_CLOSE, .tooltip = "Close"});
    const bool is_added =
        !editor->play && ui_button(ui, ui_key("variables-add"),
                                   (Rect){row.x + row.w - BUTTON - 52, row.y + 7, 52, FIELD},
                                   (ButtonLook){"Add", .variant = "secondary"});
    row.y += HEADING;
    if (variables->len == 0)
        ui_caption(ui, ui_key("variables-none"), (Rect){row.x, row.y, row.w, FIELD},
                   editor->play ? "There are none" : "Steps set them, and {name} shows them",
                   (TextStyle){.size = 12}, ui->theme->muted);
    const size_t count = scene_count(editor->scene); /* a removal shifts the indexes */
    for (size_t i = first;
         i < MIN(first + shown, variables->len) && count == scene_count(editor->scene); i++)
        (editor->play ? live_row : edited_row)(
            ui, i, INDEX_AT(variables, i), rect_moved(row, (Point){0, (double)(i - first) * ROW}));
    ui_scroll_bar(ui, ui_key("variables-scroll"),
                  (Rect){panel->box.x + VARIABLES_WIDTH - 9, row.y, 8, (double)shown * ROW},
                  &panel->scroller);
    if (outcomes > 0)
        outcome_rows(ui, (const StepOutcome *)all->data, outcomes,
                     rect_moved(row, (Point){0, (double)shown * ROW + GAP}));
    if (is_added)
        add_variable(panel, ui, variables->len);
}

static bool variables_handle(void *self, Ui *ui, const InputEvent *event) {
    VariablesPanel *panel = self;
    if (!ui_is_wheel_over(ui, event, panel->box) || host_interaction(ui->host)->edited)
        return false;
    scroller_move(&panel->scroller, event->wheel.y * 2);
    return true;
}

static const PanelVTable variables_vtable = {
    .any = VTABLE_HEAD_OF(VariablesPanel, NULL),
    .build = variables_build,
    .handle = variables_handle,
};

BoxPanel variables_panel_new(void) {
    return (BoxPanel){.any =
                          box_from(&variables_vtable.any, &(VariablesPanel){.box = RECT_NOWHERE})};
}
