#include "ui/properties/steps/rows.h"

#include "editor/decorations/link_arrows.h"
#include "editor/edits/names.h"
#include "editor/edits/steps.h"
#include "editor/layout/variables.h"
#include "scene/variables/bindings.h"
#include "scene/variables/variables.h"
#include "trait/shared.h"
#include "ui/panels/layer_row.h"
#include "ui/properties/controls.h"
#include "ui/properties/formula_field.h"
#include "ui/properties/steps/parts.h"

#include <string.h>

enum { VERB_WIDTH = 92, TRIGGER_WIDTH = 112 };

/* "Add to" is a Set whose formula adds to its target. */
enum { VERB_ADD = STEP_UNKNOWN };

static const char *const verb_titles[] = {"Go to", "Back", "Show",  "Hide",  "Toggle",
                                          "Set",   "Open", "Close", "Add to"};

const char *step_verb_title(StepVerb verb) {
    return verb_titles[verb];
}

static bool is_frame(const Scene *scene, size_t index) {
    return scene_has_flag(scene, index, IS_SCREEN);
}

static bool is_screen(const Scene *scene, size_t index) {
    return is_frame(scene, index) && screen_of(scene, index) == index;
}

static bool is_on_screen(const Scene *scene, size_t index) {
    return !is_screen(scene, index) && !scene_is_variable(scene, index);
}

static bool can_be_set(const Scene *scene, size_t index) {
    return holds_value(scene, index) || label_of(scene_object(scene, index)).vtable;
}

static bool can_be_added_to(const Scene *scene, size_t index) {
    const Scalar held = value_held(scene, index);
    return held.kind == SCALAR_NUMBER ||
           (held.kind == SCALAR_TEXT && !isnan(scalar_to_number(held)));
}

static const Wanted *targets_for(int verb) {
    static const Wanted screens = {is_screen, "Find a frame",
                                   .when_empty = "There are no frames yet"},
                        frames = {is_frame, "Find a frame to open as a dialog",
                                  .when_empty = "There are no frames yet"},
                        objects = {is_on_screen, "Find an object",
                                   .when_empty = "There is nothing yet"},
                        settable = {can_be_set, "Find a widget, a text or a variable",
                                    .when_empty = "There are no widgets or texts yet"},
                        numbers = {can_be_added_to, "Find a number", "", "A new variable"};
    return verb == STEP_GOTO   ? &screens
           : verb == STEP_OPEN ? &frames
           : verb == STEP_SET  ? &settable
           : verb == VERB_ADD  ? &numbers
                               : &objects;
}

void step_editor_finish(StepEditor *self) {
    object_picker_close(&self->picker);
    shared_unref(self->steps);
    *self = (StepEditor){0};
}

bool step_editor_follow(StepEditor *self, const Editor *editor, size_t index) {
    const Node *node = index == SCENE_NONE ? &(Node){0} : scene_node(editor->scene, index);
    const bool is_same_object = node->id == self->object;
    if (!is_same_object)
        step_editor_finish(self);
    const bool has_changed = is_same_object && node->on_click != self->steps;
    const size_t count = LIST_COUNT(node->on_click);
    if (self->current >= count)
        object_picker_close(&self->picker);
    if (count > LIST_COUNT(self->steps))
        self->current = count - 1;
    shared_unref(self->steps);
    self->steps = shared_ref(node->on_click);
    self->object = node->id;
    return has_changed;
}

/* NAN unless the step adds a number to its target. */
static double amount_of(const Scene *scene, const Step *step) {
    const size_t target = step->verb == STEP_SET ? scene_find(scene, step->target) : SCENE_NONE;
    return target == SCENE_NONE ? NAN : amount_added(step->to, scene_node(scene, target)->name);
}

static void make_addition(Scene *scene, size_t owner, Step *step, double amount) {
    const size_t target = scene_find(scene, step->target);
    step->to = addition_to(symbol_text(names_ensure(scene, target, owner)),
                           value_held(scene, target).kind == SCALAR_TEXT, amount);
}

/* The trigger other than a click that the object can have; ON_CLICK if there is none. */
static StepTrigger other_trigger(const Scene *scene, size_t owner) {
    return is_frame(scene, owner) ? ON_ENTER : holds_value(scene, owner) ? ON_CHANGE : ON_CLICK;
}

static bool can_be_else(const Steps *steps, size_t position) {
    for (size_t i = 0; i < position; i++)
        if (steps->at[i].test != IF_ALWAYS && steps->at[i].trigger == steps->at[position].trigger)
            return true;
    return steps->at[position].is_else;
}

bool step_has_part(const StepEditor *self, const Editor *editor, size_t position, StepPart part) {
    const size_t owner = scene_find(editor->scene, self->object);
    const Step *step = &self->steps->at[position];
    return part == PART_ACTION  ? true
           : part == PART_VALUE ? step->verb == STEP_SET && step->target
           : part == PART_WHEN  ? other_trigger(editor->scene, owner) != ON_CLICK ||
                                     can_be_else(self->steps, position)
           : part == PART_FAULT ? links_fault(editor->document.links, owner, position) != FAULT_NONE
                                : condition_has_part(self, position, part);
}

static void pick_target(StepRow *row, int verb) {
    row->editor->picks_for_adding = verb == VERB_ADD;
    row_open_picker(row, PART_ACTION, targets_for(verb), ui_part(row->key, "target"));
}

static void change_verb(StepRow *row, int verb) {
    Step *step = &row->step;
    const size_t target = scene_find(row->scene, step->target);
    if (step->verb == STEP_UNKNOWN) /* its value is among these keys */
        step->unknown_verb = step->unknown_keys = 0;
    step->verb = verb == VERB_ADD ? STEP_SET : (StepVerb)verb;
    step->value = (Scalar){0};
    step->to = 0;
    if (!step_has_target(step) || verb == VERB_ADD || target == SCENE_NONE ||
        !targets_for(verb)->accepts(row->scene, target))
        step->target = 0;
    row_save(row);
    if (step_has_target(step) && !step->target)
        pick_target(row, verb);
}

static void action_row(StepRow *row) {
    Ui *ui = row->ui;
    const Step *step = &row->step;
    const bool is_known = step->verb != STEP_UNKNOWN;
    const bool is_picking = row->editor->picker.wanted == targets_for(VERB_ADD) &&
                            row->editor->current == row->position;
    const int verb = !is_known                                           ? VERB_ADD + 1
                     : is_picking || !isnan(amount_of(row->scene, step)) ? VERB_ADD
                                                                         : (int)step->verb;
    const char *titles[G_N_ELEMENTS(verb_titles) + 2] = {[VERB_ADD + 1] =
                                                             is_known ? NULL : "Other"};
    memcpy(titles, verb_titles, sizeof verb_titles);
    const int picked =
        ui_select(ui, ui_part(row->key, "verb"), row_take_left(row, VERB_WIDTH), titles, verb);
    if (picked >= 0 && picked != verb)
        change_verb(row, picked);
    const Rect remove = row_take_right(row, STEP_ICON);
    const size_t target = scene_find(row->scene, step->target);
    g_autofree char *title = target != SCENE_NONE ? layer_title(row->scene, target)
                                                  : g_strdup(step->target ? "Gone" : "Choose…");
    if (step_has_target(step) && (is_known || step->target) &&
        object_button(ui, ui_part(row->key, "target"), row->box, title,
                      target != SCENE_NONE ? ui->theme->text : ui_error_color(ui)))
        pick_target(row, verb);
    if (ui_icon_button(ui, ui_part(row->key, "remove"), remove, ICON_CLOSE, ui->theme->muted,
                       "Remove this step")) {
        edit_begin(ui->editor);
        steps_remove(row->scene, scene_find(row->scene, row->editor->object), row->position);
        editor_commit(ui->editor);
        row->editor->current = row->position;
        ui_return_focus(ui, ui_key("property-step-add"));
    }
}

static void amount_row(StepRow *row, double amount) {
    row_word(row, "to", "by");
    row_take_right(row, STEP_ICON);
    const double typed =
        number_field(row->ui, ui_part(row->key, "amount"), row->box, amount, (NumberWords){0});
    const size_t target = scene_find(row->scene, row->step.target);
    if (isnan(typed))
        return;
    row->step.to = addition_to(scene_node(row->scene, target)->name,
                               value_held(row->scene, target).kind == SCALAR_TEXT, typed);
    row_save(row);
}

static void value_row(StepRow *row) {
    Step *step = &row->step;
    const Id key = ui_part(row->key, step->to ? "formula" : "value");
    if (!isnan(amount_of(row->scene, step))) {
        amount_row(row, amount_of(row->scene, step));
        return;
    }
    row_word(row, "to", "to");
    StepRow end = *row;
    row_take_right(row, STEP_ICON);
    const char *typed = step->to ? formula_field(row->ui, key, row->box, symbol_text(step->to),
                                                 row->editor->object, false)
                                 : NULL;
    const Scalar value = step->to
                             ? (Scalar){0}
                             : value_control(row->ui, key, row->box,
                                             scene_find(row->scene, step->target), step->value);
    if (row_formula_button(&end, "to-formula", step->to)) {
        g_autofree char *spelled = expression_spell_value(
            step->value.kind ? step->value : (Scalar){SCALAR_NUMBER, .number = 0});
        step->to = step->to ? 0 : symbol_intern(spelled);
        row->ui->focus_wanted = ui_part(row->key, step->to ? "formula" : "value");
    } else if (typed) {
        step->to = *typed ? symbol_intern(typed) : 0;
    } else if (value.kind == SCALAR_NONE) {
        return;
    }
    step->value = value;
    row_save(row);
}

static void when_row(StepRow *row) {
    const StepTrigger other = other_trigger(row->scene, row->owner);
    row_take_left(row, STEP_WORD);
    if (other != ON_CLICK) {
        const char *const titles[] = {"On a click",
                                      other == ON_ENTER ? "On entering" : "On a change", NULL};
        const int picked =
            ui_select(row->ui, ui_part(row->key, "trigger"), row_take_left(row, TRIGGER_WIDTH),
                      titles, row->step.trigger != ON_CLICK);
        row->step.trigger = picked < 0 ? row->step.trigger : picked ? other : ON_CLICK;
        if (picked >= 0)
            row_save(row);
    }
    if (can_be_else(row->editor->steps, row->position) &&
        ui_checkbox(row->ui, ui_part(row->key, "else"), row->box, "Otherwise", row->step.is_else)) {
        row->step.is_else = !row->step.is_else;
        row_save(row);
    }
}

static void fault_row(StepRow *row) {
    Ui *ui = row->ui;
    const Rect box = row->box;
    const DynPainter painter = ui_art_begin(ui);
    paint_fault_badge(painter,
                      point_add(rect_center(row_take_left(row, STEP_WORD)), (Point){5, 0}));
    paint_line(painter,
               step_fault_text(links_fault(ui->editor->document.links, row->owner, row->position)),
               (TextStyle){.size = 12}, row->box, ui->theme->text);
    ui_art_end(ui, ui_part(row->key, "fault"), box);
}

static StepRow row_for(StepEditor *self, Ui *ui, size_t position, Step step, Rect box) {
    Scene *scene = ui->editor->scene;
    return (StepRow){self,
                     ui,
                     scene,
                     scene_find(scene, self->object),
                     position,
                     step,
                     ui_key("property-step-%zu", position),
                     box};
}

void step_row_build(StepEditor *self, Ui *ui, size_t position, StepPart part, Rect box) {
    const size_t owner = scene_find(ui->editor->scene, self->object);
    /* An earlier row may have changed the steps, in an acting pass. */
    const Steps *steps =
        owner == SCENE_NONE ? NULL : scene_node(ui->editor->scene, owner)->on_click;
    if (position >= LIST_COUNT(steps))
        return;
    StepRow row = row_for(self, ui, position, steps->at[position], box);
    if (part >= PART_CLAUSES && part < PART_FAULT)
        condition_row(&row, part);
    else
        (part == PART_ACTION  ? action_row
         : part == PART_VALUE ? value_row
         : part == PART_WHEN  ? when_row
                              : fault_row)(&row);
}

void step_adder_build(StepEditor *self, Ui *ui, Rect box) {
    if (!ui_button(ui, ui_key("property-step-add"), box,
                   (ButtonLook){"Add a step", .variant = "secondary"}))
        return;
    const StepVerb verb = links_have_screens(ui->editor->document.links) ? STEP_GOTO : STEP_TOGGLE;
    StepRow row = row_for(self, ui, LIST_COUNT(self->steps), (Step){verb, .test = IF_ALWAYS}, box);
    self->shows_formula = false;
    row_save(&row);
    pick_target(&row, (int)verb);
}

static Id new_counter(Scene *scene) {
    g_autofree char *name = variable_free_name(scene, "count");
    return scene_node(scene, variable_add(scene, name, (Scalar){SCALAR_NUMBER, .number = 0}))->id;
}

static void take_answer(StepEditor *self, Ui *ui) {
    if (!self->picker.has_answer)
        return;
    Scene *scene = ui->editor->scene;
    Step step = self->steps->at[self->current];
    edit_begin(ui->editor);
    const size_t owner = scene_find(scene, self->object);
    const double amount = amount_of(scene, &step);
    if (self->picked_part != PART_ACTION)
        clause_set_subject(scene, owner, &step, self->picked_part,
                           scene_find(scene, self->picker.answer));
    else
        step.target = self->picker.answer ? self->picker.answer : new_counter(scene);
    if (self->picked_part == PART_ACTION && self->picks_for_adding)
        make_addition(scene, owner, &step, isnan(amount) ? 1 : amount);
    steps_put(scene, owner, self->current, &step);
    editor_commit(ui->editor);
    object_picker_close(&self->picker);
}

void step_picker_build(StepEditor *self, Ui *ui, double right) {
    if (!self->picker.wanted)
        return;
    object_picker_build(&self->picker, ui, (Point){right, self->picker_top});
    take_answer(self, ui);
}

bool step_editor_handle(StepEditor *self, Ui *ui, const InputEvent *event) {
    const bool is_taken = self->picker.wanted && object_picker_handle(&self->picker, ui, event);
    take_answer(self, ui);
    return is_taken;
}
