/* Runs steps. assets/html/flow.js has the same rules, and the tests compare the two. */
#include "interact/play/state.h"
#include "scene/resolve.h"
#include "scene/variables/bindings.h"
#include "scene/variables/variables.h"
#include "trait/shared.h"

#include <string.h>

static bool scalars_match(Scalar held, Scalar expected) {
    if (held.kind == SCALAR_FLAG)
        return held.flag == scalar_to_flag(expected);
    if (held.kind == SCALAR_NUMBER)
        return fabs(held.number - scalar_to_number(expected)) < 0.0005;
    g_autofree char *a = scalar_to_text(held), *b = scalar_to_text(expected);
    return strcmp(a, b) == 0;
}

static Evaluation evaluate(Scene *scene, size_t owner, Symbol source) {
    const Expression *expression = scene_parse(scene, symbol_text(source));
    return expression ? scene_evaluate(scene, owner, expression) : (Evaluation){0};
}

static bool condition_holds(Scene *scene, size_t owner, const Step *step) {
    if (step->test == IF_EXPRESSION) {
        g_auto(Evaluation) result = evaluate(scene, owner, step->condition);
        return scalar_to_flag(result.value);
    }
    const size_t subject = scene_look_up(scene, owner, symbol_text(step->subject));
    if (subject == SCENE_NONE)
        return false;
    const Scalar held = scene_value(scene, subject);
    const bool is_filled = held.kind == SCALAR_TEXT ? *held.text != '\0' : scalar_to_flag(held);
    return step->test == IF_EQUALS
               ? scalars_match(held, step->expected)
               : is_filled == (step->test == IF_FILLED || step->test == IF_CHECKED);
}

/* Later steps see what is bound to the value. */
static void set_value(Play *play, size_t owner, size_t target, const Step *step) {
    Scene *scene = play->scene;
    g_auto(Evaluation) result = step->to ? evaluate(scene, owner, step->to) : (Evaluation){0};
    const Scalar value = step->to ? result.value : step->value;
    if (step->to && value.kind == SCALAR_NONE)
        return;
    if (scene_is_variable(scene, target) || scene_value(scene, target).kind != SCALAR_NONE) {
        scene_set_value(scene, target, value);
        scene_resolve(scene);
    } else if (label_of(scene_object(scene, target)).vtable) {
        g_autofree char *text = scalar_to_text(value);
        templates_set_label(play->templates, target, text, step->to);
    }
}

/* Returns whether it changed the screen. */
static bool run_step(Play *play, Id owner, const Step *step) {
    const size_t target = scene_find(play->scene, step->target);
    if (step->verb == STEP_BACK)
        return play_return(play);
    if (step->verb == STEP_GOTO)
        return play_go_to(play, step->target);
    if (step->verb == STEP_CLOSE) {
        dialog_close(play);
    } else if (step->verb == STEP_OPEN) {
        if (dialog_open(play, step->target))
            steps_run(play, step->target, ON_ENTER);
    } else if (target != SCENE_NONE && step->verb == STEP_SET) {
        set_value(play, scene_find(play->scene, owner), target, step);
    } else if (target != SCENE_NONE) {
        Node *node = scene_edit_node(play->scene, target);
        node->hidden = step->verb == STEP_TOGGLE ? !node->hidden : step->verb == STEP_HIDE;
    }
    return false;
}

void steps_run(Play *play, Id owner, StepTrigger trigger) {
    const size_t index = scene_find(play->scene, owner);
    const Steps *steps = index == SCENE_NONE ? NULL : scene_node(play->scene, index)->on_click;
    if (!steps_run_on(steps, trigger) ||
        (trigger == ON_ENTER && play->entries++ >= PLAY_ENTRY_LIMIT))
        return;
    shared_ref(steps);
    bool has_held = false, has_left = false;
    for (size_t i = 0; i < LIST_COUNT(steps) && !has_left; i++) {
        const Step *step = &steps->at[i];
        if (!step_is_known(step) || step->trigger != trigger || (step->is_else && has_held))
            continue;
        const bool is_tested = step->test != IF_ALWAYS;
        has_held = is_tested ? condition_holds(play->scene, scene_find(play->scene, owner), step)
                             : has_held;
        const StepOutcome outcome = {*step, !is_tested || has_held};
        g_array_append_val(play->outcomes, outcome);
        has_left = outcome.has_run && run_step(play, owner, step);
    }
    shared_unref(steps);
}
