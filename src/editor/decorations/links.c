#include "editor/decorations/links.h"

#include "editor/edits/formulas.h"
#include "interact/names.h"
#include "scene/connectors/target.h"
#include "scene/transaction.h"
#include "scene/variables/variables.h"

struct Links {
    Scene *scene;
    bool is_scanned;
    uint32_t version;
    GArray *sources;
    bool has_screens, has_widgets, has_names;
};

Links *links_new(Scene *scene) {
    return g_memdup2(&(Links){scene, .sources = g_array_new(FALSE, FALSE, sizeof(Id))},
                     sizeof(Links));
}

void links_free(Links *links) {
    g_array_unref(links->sources);
    g_free(links);
}

static void catch_up(Links *links) {
    const Scene *scene = links->scene;
    if (links->is_scanned &&
        (links->version == scene_version(scene) || scene_in_transaction(scene)))
        return;
    links->is_scanned = true;
    links->version = scene_version(scene);
    links->has_screens = links->has_widgets = links->has_names = false;
    g_array_set_size(links->sources, 0);
    for (size_t i = 0, count = scene_count(scene); i < count; i++) {
        const Node *node = scene_node(scene, i);
        if (node->on_click)
            g_array_append_val(links->sources, node->id);
        links->has_screens = links->has_screens || scene_has_flag(scene, i, IS_SCREEN);
        links->has_widgets = links->has_widgets || is_widget_at(scene, i);
        links->has_names =
            links->has_names || (*node->name && scene_has_value(scene, i) &&
                                 !scalar_to_color(scene_value(scene, i), &(Color){0}));
    }
}

const GArray *links_sources(Links *links) {
    catch_up(links);
    return links->sources;
}

bool links_have_screens(Links *links) {
    catch_up(links);
    return links->has_screens;
}

bool links_have_names(Links *links) {
    catch_up(links);
    return links->has_names;
}

bool links_are_offered(Links *links, size_t index) {
    const Scene *scene = links->scene;
    if (!links_have_screens(links))
        return false;
    if (scene_node(scene, index)->on_click || is_widget_at(scene, index))
        return true;
    return (links->has_widgets || links->sources->len > 0) && !scene_has_connectors(scene, index);
}

static bool is_faulty(Scene *scene, size_t owner, Symbol source) {
    g_autofree char *fault = formula_fault(scene, owner, symbol_text(source), NULL);
    return fault;
}

static bool always_leaves(const Scene *scene, const Step *step) {
    return step->verb == STEP_GOTO && step->test == IF_ALWAYS && !step->is_else &&
           scene_find(scene, step->target) != SCENE_NONE;
}

StepFault links_fault(Links *links, size_t owner, size_t position) {
    const Steps *steps = scene_node(links->scene, owner)->on_click;
    const Step *step = &steps->at[position];
    if (!step_is_known(step))
        return FAULT_UNKNOWN;
    if (step_has_target(step) && scene_find(links->scene, step->target) == SCENE_NONE)
        return step->target ? FAULT_TARGET_GONE : FAULT_NO_TARGET;
    if (step->test < IF_ALWAYS &&
        scene_look_up(links->scene, owner, symbol_text(step->subject)) == SCENE_NONE)
        return FAULT_NO_SUBJECT;
    if ((step->test == IF_EXPRESSION && is_faulty(links->scene, owner, step->condition)) ||
        (step->to && is_faulty(links->scene, owner, step->to)))
        return FAULT_FORMULA;
    for (size_t i = 0; i < position; i++)
        if (steps->at[i].trigger == step->trigger && always_leaves(links->scene, &steps->at[i]))
            return FAULT_UNREACHABLE;
    return FAULT_NONE;
}

const char *step_fault_text(StepFault fault) {
    static const char *const texts[] = {
        [FAULT_NONE] = "",
        [FAULT_UNKNOWN] = "It is kept, but does nothing here",
        [FAULT_NO_TARGET] = "This step needs a target",
        [FAULT_TARGET_GONE] = "Its target is gone",
        [FAULT_NO_SUBJECT] = "No widget has that name",
        [FAULT_FORMULA] = "Its formula has a fault",
        [FAULT_UNREACHABLE] = "An earlier Go to needs a condition",
    };
    return texts[fault];
}
