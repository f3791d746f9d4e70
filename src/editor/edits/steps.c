#include "editor/edits/steps.h"

#include "trait/shared.h"

#include <string.h>

/* Gives the object a list of its own that starts as its old one does, for the caller to finish. */
static Steps *resized(Scene *scene, size_t index, size_t count) {
    Node *node = scene_edit_node(scene, index);
    Steps *steps = LIST_NEW(Steps, count);
    if (steps && node->on_click)
        memcpy(steps->at, node->on_click->at, MIN(count, node->on_click->count) * sizeof(Step));
    shared_unref(node->on_click);
    node->on_click = steps;
    return steps;
}

static size_t count_of(const Scene *scene, size_t index) {
    return LIST_COUNT(scene_node(scene, index)->on_click);
}

void steps_put(Scene *scene, size_t index, size_t position, const Step *step) {
    const Step copy = *step; /* it may be in the list that is replaced */
    resized(scene, index, MAX(count_of(scene, index), position + 1))->at[position] = copy;
}

void steps_swap(Scene *scene, size_t index, size_t a, size_t b) {
    Steps *steps = resized(scene, index, count_of(scene, index));
    const Step first = steps->at[a];
    steps->at[a] = steps->at[b];
    steps->at[b] = first;
}

void steps_remove(Scene *scene, size_t index, size_t position) {
    const size_t count = count_of(scene, index);
    Step *removed = &resized(scene, index, count)->at[position];
    memmove(removed, removed + 1, (count - position - 1) * sizeof(Step));
    resized(scene, index, count - 1);
}

size_t steps_link(Scene *scene, size_t index, Id screen) {
    const Steps *steps = scene_node(scene, index)->on_click;
    Step link = {STEP_GOTO, .test = IF_ALWAYS};
    size_t position = 0;
    for (; position < LIST_COUNT(steps); position++) {
        const Step *step = &steps->at[position];
        if (step->verb == STEP_GOTO && step->target == screen && step->test == IF_ALWAYS &&
            step->trigger == ON_CLICK)
            return position;
        if (step->verb == STEP_GOTO && step_is_known(step) &&
            scene_find(scene, step->target) == SCENE_NONE) {
            link = *step;
            break;
        }
    }
    link.target = screen;
    steps_put(scene, index, position, &link);
    return position;
}
