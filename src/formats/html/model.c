#include "formats/html/model.h"

#include "formats/html/controls.h"
#include "formats/html/covered.h"
#include "formats/html/formulas.h"
#include "formats/html/theme.h"
#include "interact/names.h"
#include "interact/targets.h"
#include "object/json_writer.h"
#include "object/widget.h"
#include "scene/query.h"
#include "scene/variables/bindings.h"
#include "scene/variables/variables.h"

static void put_scalar(GString *json, const char *key, Scalar scalar) {
    json_put_scalar(json, key,
                    scalar.kind == SCALAR_NONE ? (Scalar){SCALAR_TEXT, .text = ""} : scalar);
}

/* The markup of the label as the step leaves it, with what formats carry over. */
static void put_new_label(GString *json, const Markup *markup, size_t index, Scalar value) {
    const Plan *plan = markup->plan;
    BoxDraw copy = relabelled_as_seen(plan, index, value);
    const LabelLayout layout = layout_of(plan, index, copy.ref);
    g_autoptr(GString) runs = g_string_new(NULL);
    Markup apart = *markup;
    apart.out = runs;
    html_runs(&apart, index, layout.text, &layout.style);
    json_put_string(json, "label", runs->str);
    box_drop(&copy.any);
}

/* A value for the widget to take or to be compared with. A password goes as dots and a digest. */
static void put_operand(GString *json, const Plan *plan, size_t widget, Scalar value,
                        bool is_compared) {
    const char *key = is_compared ? "equals" : "value";
    const LabelLayout label = layout_of(plan, widget, scene_object(plan->scene, widget));
    if (label.secret) {
        g_autofree char *text = scalar_to_text(value), *dots = label_disguise(&label, text);
        g_autofree char *digest = password_digest(plan, widget, value);
        json_put_string(json, "digest", digest);
        if (!is_compared)
            json_put_string(json, key, dots);
    } else if (value.kind == SCALAR_TEXT && is_widget_at(plan->scene, widget)) {
        g_autofree char *seen = value_as_seen(plan, widget, value.text);
        json_put_string(json, key, seen);
    } else {
        put_scalar(json, key, value);
    }
}

static void put_condition(GString *json, const Plan *plan, size_t owner, const Step *step) {
    if (step->test == IF_EXPRESSION) {
        json_put_tree(json, "if", plan, owner,
                      scene_parse(plan->scene, symbol_text(step->condition)));
        return;
    }
    const size_t subject = scene_look_up(plan->scene, owner, symbol_text(step->subject));
    json_put_raw(json, "test", "{");
    if (subject != SCENE_NONE)
        json_put_id(json, "part", plan, subject);
    if (step->test != IF_EQUALS)
        json_put_string(json, "is", step_test_names[step->test]);
    else if (subject != SCENE_NONE)
        put_operand(json, plan, subject, step->expected, true);
    json_close(json, '}');
}

static bool holds_value(Fate fate) {
    return fate.is_consulted || (fate.is_present && !fate.is_blank);
}

/* SCENE_NONE if the step changes nothing that the page holds. */
static size_t target_in_page(const Plan *plan, const Step *step) {
    size_t target = scene_find(plan->scene, step->target);
    if (step->verb == STEP_GOTO)
        target = plan_screen_of(plan, target);
    if (target == SCENE_NONE)
        return SCENE_NONE;
    const Fate fate = plan->fates[target];
    const DynDraw object = scene_object(plan->scene, target);
    const bool sets_value = step->verb == STEP_SET && !set_changes_label(object);
    const bool has_effect = sets_value ? scene_has_value(plan->scene, target) && holds_value(fate)
                            : step->verb == STEP_SET  ? fate.is_present && !fate.is_blank
                            : step->verb == STEP_OPEN ? fate.is_present && fate.is_dialog
                                                      : fate.is_present;
    return has_effect ? target : SCENE_NONE;
}

static void put_new_value(GString *json, const Markup *markup, size_t owner, size_t target,
                          const Step *step) {
    const Plan *plan = markup->plan;
    const bool is_label = set_changes_label(scene_object(plan->scene, target));
    if (step->to)
        json_put_tree(json, is_label ? "words" : "to", plan, owner,
                      scene_parse(plan->scene, symbol_text(step->to)));
    else if (is_label)
        put_new_label(json, markup, target, step->value);
    else
        put_operand(json, plan, target, step->value, false);
}

/* One that does nothing here is kept for its condition, which a later "else" goes by. */
static void put_step(GString *json, const Markup *markup, size_t owner, const Step *step) {
    const Plan *plan = markup->plan;
    const size_t target = step_has_target(step) ? target_in_page(plan, step) : SCENE_NONE;
    const bool acts = !step_has_target(step) || target != SCENE_NONE;
    if (!step_is_known(step) || (!acts && step->test == IF_ALWAYS))
        return;
    json_put_raw(json, NULL, "{");
    if (acts)
        json_put_string(json, "do", step_verb_names[step->verb]);
    json_put_string(json, "on", step_trigger_names[step->trigger]);
    if (target != SCENE_NONE)
        json_put_id(json, "target", plan, target);
    if (target != SCENE_NONE && step->verb == STEP_SET)
        put_new_value(json, markup, owner, target, step);
    if (step->is_else)
        json_put_flag(json, "else", true);
    if (step->test != IF_ALWAYS)
        put_condition(json, plan, owner, step);
    json_close(json, '}');
}

static void put_options(GString *json, const Plan *plan, size_t index, DynWidget widget) {
    const Texts *options = widget_options(widget);
    const bool is_table = widget_role(widget) == ROLE_TABLE;
    json_put_raw(json, "options", "[");
    for (size_t i = 0; i < LIST_COUNT(options); i++) {
        const char *option = texts_at(options, i);
        g_auto(GStrv) cells = is_table ? widget_cells(option) : NULL;
        g_free(json_put_template(json, NULL, plan, index, cells && *cells ? *cells : option));
    }
    json_close(json, ']');
    json_put_number(json, "firstOption", is_table);
    json_put_number(json, "selected", widget_selected(widget));
}

/* What a press at that fraction of its width makes of the value. */
static double pressed_value(DynWidget widget, const DrawContext *context, double value,
                            double across) {
    BoxDraw copy = object_clone(widget_as_draw(widget));
    widget_set_value(widget_of(copy.ref), (Scalar){SCALAR_NUMBER, .number = value});
    const InputEvent press = {INPUT_PRESS, .at = {across * context->size.w, context->size.h / 2},
                              .button = BUTTON_LEFT};
    const Scalar result = widget_event(widget_of(copy.ref), context, &press).value;
    box_drop(&copy.any);
    return result.kind == SCALAR_NUMBER ? result.number : value;
}

/* A press on a stepper adds to its value, where one on a slider sets it. */
static void put_nudges(GString *json, DynWidget widget, const DrawContext *context,
                       WidgetRange range) {
    enum { COLUMNS = 12 };
    const double middle = round((range.min + range.max) / 2), other = middle + MAX(range.step, 1),
                 last = (COLUMNS - 0.5) / COLUMNS;
    if (widget_role(widget) != ROLE_SLIDER ||
        pressed_value(widget, context, middle, last) ==
            pressed_value(widget, context, other, last) ||
        pressed_value(widget, context, middle, last) == middle)
        return;
    json_put_raw(json, "nudges", "[");
    for (int i = 0; i < COLUMNS; i++)
        json_put_number(json, NULL,
                        pressed_value(widget, context, middle, (i + 0.5) / COLUMNS) - middle);
    json_close(json, ']');
}

static void put_value(GString *json, const Plan *plan, size_t index, DynWidget widget) {
    const DrawContext context = scene_context(plan->scene, index);
    const Scalar value = widget_value(widget);
    const bool is_secret = scene_holds_secret(plan->scene, index);
    if (is_secret)
        json_put_flag(json, "secret", true);
    if (value.kind == SCALAR_TEXT && widget_role(widget) != ROLE_TEXT_BOX)
        put_options(json, plan, index, widget);
    else if (value.kind != SCALAR_NONE)
        put_scalar(json, "value", is_secret ? (Scalar){0} : value);
    if (value.kind == SCALAR_NUMBER) {
        const WidgetRange range = widget_range(widget);
        json_put_number(json, "min", range.min);
        json_put_number(json, "max", range.max);
        json_put_number(json, "step", range.step);
        put_nudges(json, widget, &context, range);
    }
    const size_t leader = *widget_follows(widget)
                              ? scene_look_up(plan->scene, index, widget_follows(widget))
                              : SCENE_NONE;
    if (leader != SCENE_NONE)
        json_put_id(json, "follows", plan, leader);
}

static void put_presence(GString *json, const Markup *markup, size_t index) {
    const Plan *plan = markup->plan;
    const Node *node = scene_node(plan->scene, index);
    const DynWidget widget = widget_of(scene_object(plan->scene, index));
    if (is_target_at(plan->scene, index) || reach_is_cover(markup->reach, index))
        json_put_number(json, "area", box_area_at(plan->scene, index));
    reach_put_members(json, markup->reach, index);
    if (widget.vtable && (!plan->fates[index].is_blank || widget_role(widget) == ROLE_BUTTON))
        json_put_string(json, "control", html_control_name(widget));
    if (node->hidden && index != plan->start)
        json_put_flag(json, "hidden", true);
    if (!plan_steps(plan, index))
        return;
    json_put_raw(json, "steps", "[");
    for (size_t i = 0; i < node->on_click->count; i++)
        put_step(json, markup, index, &node->on_click->at[i]);
    json_close(json, ']');
}

void model_put_part(GString *json, const Markup *markup, size_t index) {
    const Plan *plan = markup->plan;
    json_new_line(json);
    json_put_raw(json, NULL, "{");
    json_put_id(json, "id", plan, index);
    if (scene_is_variable(plan->scene, index)) {
        json_put_flag(json, "isVariable", true);
        json_put_scalar(json, "value", scene_value(plan->scene, index));
    } else if (is_widget_at(plan->scene, index) && holds_value(plan->fates[index])) {
        BoxDraw seen = object_as_seen(plan, index);
        put_value(json, plan, index, widget_of(seen.ref));
        box_drop(&seen.any);
    }
    json_put_bindings(json, plan, index);
    if (plan->fates[index].is_present)
        put_presence(json, markup, index);
    json_close(json, '}');
}
