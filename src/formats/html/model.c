#include "formats/html/model.h"

#include "formats/html/controls.h"
#include "formats/html/covered.h"
#include "formats/html/theme.h"
#include "interact/templates.h"
#include "object/json_writer.h"
#include "object/widget.h"
#include "scene/query.h"

static void put_scalar(GString *json, const char *key, Scalar scalar) {
    if (scalar.kind == SCALAR_FLAG)
        json_put_flag(json, key, scalar.flag);
    else if (scalar.kind == SCALAR_NUMBER)
        json_put_number(json, key, scalar.number);
    else
        json_put_string(json, key, scalar.kind == SCALAR_TEXT ? scalar.text : "");
}

static void put_id(GString *json, const char *key, const Plan *plan, size_t index) {
    json_put_string(json, key, symbol_text(scene_node(plan->scene, index)->id));
}

/* The markup of the label as the step leaves it, with what formats carry over. */
static void put_new_label(GString *json, const Plan *plan, size_t index, Scalar value) {
    BoxDraw copy = relabelled_as_seen(plan, index, value);
    const LabelLayout layout = layout_of(plan, index, copy.ref);
    g_autoptr(GString) runs = g_string_new(NULL);
    html_runs(runs, layout.text, layout.style.spans, plan_theme_at(plan, index));
    json_put_string(json, "label", runs->str);
    box_drop(&copy.any);
}

/* A value for the widget to take or to be compared with. A password goes as dots and a digest,
 * which flow.js makes in the same way. */
static void put_operand(GString *json, const Plan *plan, size_t widget, Scalar value,
                        bool is_compared) {
    const char *key = is_compared ? "equals" : "value";
    const LabelLayout label = layout_of(plan, widget, scene_object(plan->scene, widget));
    if (label.secret) {
        g_autofree char *text = scalar_to_text(value), *dots = label_disguise(&label, text);
        g_autofree char *salted =
            g_strconcat(symbol_text(scene_node(plan->scene, widget)->id), "\n", text, NULL);
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, salted, -1);
        json_put_string(json, "digest", digest);
        if (!is_compared)
            json_put_string(json, key, dots);
    } else if (value.kind == SCALAR_TEXT) {
        g_autofree char *seen = value_as_seen(plan, widget, value.text);
        json_put_string(json, key, seen);
    } else {
        put_scalar(json, key, value);
    }
}

static void put_condition(GString *json, const Plan *plan, const Step *step) {
    const size_t subject = index_by_name(plan->widgets, symbol_text(step->subject));
    json_put_raw(json, "if", "{");
    json_put_string(json, "name", symbol_text(step->subject));
    if (step->test == IF_EQUALS && subject != SCENE_NONE)
        put_operand(json, plan, subject, step->expected, true);
    else if (step->test != IF_EQUALS)
        json_put_string(json, "is", step_test_names[step->test]);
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
    const bool has_effect = sets_value               ? widget_of(object).vtable && holds_value(fate)
                            : step->verb == STEP_SET ? fate.is_present && !fate.is_blank
                                                     : fate.is_present;
    return has_effect ? target : SCENE_NONE;
}

static void put_step(GString *json, const Plan *plan, const Step *step) {
    const size_t target = target_in_page(plan, step);
    if (!step_is_known(step) || (step->verb != STEP_BACK && target == SCENE_NONE))
        return;
    json_put_raw(json, NULL, "{");
    json_put_string(json, "do", step_verb_names[step->verb]);
    if (step->verb != STEP_BACK)
        put_id(json, "target", plan, target);
    if (step->verb == STEP_SET && plan->fates[target].is_relabelled)
        put_new_label(json, plan, target, step->value);
    else if (step->verb == STEP_SET)
        put_operand(json, plan, target, step->value, false);
    if (step->test != IF_ALWAYS)
        put_condition(json, plan, step);
    json_close(json, '}');
}

static void put_options(GString *json, DynWidget widget) {
    const Texts *options = widget_options(widget);
    const bool is_table = widget_role(widget) == ROLE_TABLE;
    json_put_raw(json, "options", "[");
    for (size_t i = 0; i < LIST_COUNT(options); i++) {
        const char *option = texts_at(options, i);
        g_auto(GStrv) cells = is_table ? widget_cells(option) : NULL;
        json_put_string(json, NULL, cells && *cells ? *cells : option);
    }
    json_close(json, ']');
    json_put_number(json, "firstOption", is_table);
    json_put_number(json, "selected", widget_selected(widget));
}

static void put_value(GString *json, DynWidget widget, const DrawContext *context) {
    const Scalar value = widget_value(widget);
    const bool is_secret = label_layout(widget_as_label(widget), context).secret;
    if (is_secret)
        json_put_flag(json, "secret", true);
    if (value.kind == SCALAR_TEXT && widget_role(widget) != ROLE_TEXT_BOX)
        put_options(json, widget);
    else if (value.kind != SCALAR_NONE)
        put_scalar(json, "value", is_secret ? (Scalar){0} : value);
    if (value.kind == SCALAR_NUMBER) {
        const WidgetRange range = widget_range(widget);
        json_put_number(json, "min", range.min);
        json_put_number(json, "max", range.max);
        json_put_number(json, "step", range.step);
    }
    if (*widget_follows(widget))
        json_put_string(json, "follows", widget_follows(widget));
}

static void put_presence(GString *json, const Plan *plan, size_t index) {
    const Node *node = scene_node(plan->scene, index);
    const Rect box = scene_box(plan->scene, index), place = scene_footprint(plan->scene, index);
    json_put_number(json, "area", box.w * box.h);
    json_put_number(json, "x", place.x);
    json_put_number(json, "y", place.y);
    json_put_number(json, "width", place.w);
    json_put_number(json, "height", place.h);
    const DynWidget widget = widget_of(scene_object(plan->scene, index));
    if (widget.vtable && (!plan->fates[index].is_blank || widget_role(widget) == ROLE_BUTTON))
        json_put_string(json, "control", html_control_name(widget));
    if (widget.vtable && widget_is_disabled(widget))
        json_put_flag(json, "disabled", true);
    if (node->hidden && index != plan->start)
        json_put_flag(json, "hidden", true);
    if (!plan_steps(plan, index))
        return;
    json_put_raw(json, "steps", "[");
    for (size_t i = 0; i < node->on_click->count; i++)
        put_step(json, plan, &node->on_click->at[i]);
    json_close(json, ']');
}

void model_put_part(GString *json, const Plan *plan, size_t index) {
    const DynWidget widget = widget_of(scene_object(plan->scene, index));
    const DrawContext context = scene_context(plan->scene, index);
    json_new_line(json);
    json_put_raw(json, NULL, "{");
    put_id(json, "id", plan, index);
    if (plan->fates[index].is_consulted)
        json_put_string(json, "name", scene_node(plan->scene, index)->name);
    if (widget.vtable && holds_value(plan->fates[index])) {
        BoxDraw seen = object_as_seen(plan, index);
        put_value(json, widget_of(seen.ref), &context);
        box_drop(&seen.any);
    }
    if (plan->fates[index].is_present)
        put_presence(json, plan, index);
    json_close(json, '}');
}
