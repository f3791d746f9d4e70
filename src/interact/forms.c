#include "interact/forms.h"

#include "object/widget.h"
#include "scene/query.h"
#include "scene/variables/variables.h"

#include <string.h>

enum { MOST_BUTTONS = 8, FIRST_LINK = 2, CRITERIA = 5 };

/* The lower its scores, the better, and the earlier scores count first. */
typedef struct {
    size_t index;
    long scores[CRITERIA];
} Candidate;

static int compare_candidates(const void *first, const void *second) {
    const Candidate *a = first, *b = second;
    for (size_t i = 0; i < CRITERIA; i++)
        if (a->scores[i] != b->scores[i])
            return a->scores[i] < b->scores[i] ? -1 : 1;
    return 0;
}

/* One that changes the field, as a stepper's does, is a part of it. */
static bool can_submit(const Scene *scene, size_t button, size_t field) {
    const DynWidget widget = widget_of(scene_object(scene, button));
    const Steps *steps = scene_node(scene, button)->on_click;
    if (!widget.vtable || widget_role(widget) != ROLE_BUTTON || !steps_run_on(steps, ON_CLICK))
        return false;
    return steps->count > 1 || steps->at[0].verb != STEP_SET ||
           steps->at[0].target != scene_node(scene, field)->id;
}

static int prominence_of(DynDraw button) {
    const Property *property =
        property_find_purpose(object_type(button)->properties, PURPOSE_PROMINENCE);
    return property ? property_get(property, button.data).index : 0;
}

static int shared_depth(const Scene *scene, size_t a, size_t b) {
    size_t above = MAX(a, b);
    while (above != SCENE_NONE && above > MIN(a, b))
        above = scene_parent(scene, above);
    return scene_depth(scene, above);
}

Indexes *field_buttons(const Scene *scene, size_t field, const Indexes *order) {
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    const Rect box = scene_footprint(scene, field);
    long place = 0;
    while (place < order->len && INDEX_AT(order, place) != field)
        place++;
    for (long i = 0; i < order->len; i++) {
        const size_t index = INDEX_AT(order, i);
        if (!can_submit(scene, index, field))
            continue;
        const int prominence = prominence_of(scene_object(scene, index));
        const bool is_beside = i == place + 1 && fabs(rect_center(scene_footprint(scene, index)).y -
                                                      rect_center(box).y) < box.h / 2;
        const long kind = i < place ? 2 : prominence >= FIRST_LINK;
        if (i > place || prominence == 0)
            g_array_append_vals(candidates,
                                &(Candidate){index,
                                             {kind, -shared_depth(scene, index, field), !is_beside,
                                              prominence, labs(i - place)}},
                                1);
    }
    g_array_sort(candidates, compare_candidates);
    Indexes *buttons = indexes_new();
    for (guint i = 0; i < MIN(candidates->len, MOST_BUTTONS); i++)
        g_array_append_val(buttons, g_array_index(candidates, Candidate, i).index);
    return buttons;
}

bool field_has_rules(const Scene *scene, size_t field) {
    const DynDraw object = scene_object(scene, field);
    return widget_of(object).vtable &&
           (object_flag_for(object, PURPOSE_REQUIRED) || object_flag_for(object, PURPOSE_EMAIL));
}

const char *field_fault(const Scene *scene, size_t field) {
    const DynDraw object = scene_object(scene, field);
    g_autofree char *text = scalar_to_text(scene_value(scene, field));
    if (!text[strspn(text, " \t\n")])
        return object_flag_for(object, PURPOSE_REQUIRED) ? FAULT_OF_REQUIRED : NULL;
    return object_flag_for(object, PURPOSE_EMAIL) && !text_is_email(text) ? FAULT_OF_EMAIL : NULL;
}

size_t field_error_line(const Scene *scene, size_t field) {
    const size_t next = field + 1;
    return next < scene_count(scene) &&
                   scene_node(scene, next)->parent == scene_node(scene, field)->parent &&
                   scene_node(scene, next)->hidden && !scene_node(scene, next)->bind &&
                   object_type(scene_object(scene, next))->is_free_text
               ? next
               : SCENE_NONE;
}
