#include "formats/html/plan.h"

#include "formats/html/covered.h"
#include "formats/html/layout.h"
#include "interact/cues.h"
#include "interact/forms.h"
#include "interact/names.h"
#include "interact/placeholders.h"
#include "interact/play.h"
#include "interact/targets.h"
#include "scene/layout/sizing.h"
#include "scene/layout/stacks.h"
#include "scene/query.h"
#include "scene/variables/bindings.h"
#include "scene/variables/variables.h"

#include <string.h>

typedef struct {
    Plan *plan;
    GArray *pending; /* objects whose fate has changed, and may change that of others */
} Search;

const Expression *plan_binding(const Plan *plan, size_t index, const Property *property) {
    const char *source = property && property_can_be_bound(property)
                             ? pairs_get(scene_node(plan->scene, index)->bind, property->name)
                             : NULL;
    const Expression *expression = source ? scene_parse(plan->scene, source) : NULL;
    size_t count = 0;
    const NameUse *uses = expression ? expression_names(expression, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        const size_t subject = scene_look_up(plan->scene, index, uses[i].name);
        if (subject != SCENE_NONE &&
            (is_widget_at(plan->scene, subject) || scene_value_binding(plan->scene, subject) ||
             g_hash_table_contains(plan->setters, GSIZE_TO_POINTER(subject))))
            return expression;
    }
    return NULL;
}

const Property *plan_label_property(const Plan *plan, size_t index) {
    const DynDraw object = scene_object(plan->scene, index);
    const char *label = layout_of(plan, index, object).text;
    for (const Property *p = object_type(object)->properties; p->name; p++)
        if (p->kind == PROPERTY_TEXT && !p->is_style && property_get(p, object.data).text == label)
            return p;
    return NULL;
}

static void free_setters(void *setters) {
    g_array_unref(setters);
}

static GHashTable *find_setters(const Scene *scene) {
    GHashTable *setters = g_hash_table_new_full(NULL, NULL, NULL, free_setters);
    for (size_t i = 0; i < scene_count(scene); i++) {
        const Steps *steps = scene_node(scene, i)->on_click;
        for (size_t each = 0; each < LIST_COUNT(steps); each++) {
            void *target = GSIZE_TO_POINTER(scene_find(scene, steps->at[each].target));
            if (steps->at[each].verb != STEP_SET)
                continue;
            if (!g_hash_table_contains(setters, target))
                g_hash_table_insert(setters, target, g_array_new(FALSE, FALSE, sizeof(Setter)));
            g_array_append_vals(g_hash_table_lookup(setters, target),
                                &(Setter){i, &steps->at[each]}, 1);
        }
    }
    return setters;
}

/* If the frame to start on is within another, it stands in for that. */
size_t plan_screen_of(const Plan *plan, size_t index) {
    const size_t screen = screen_of(plan->scene, index);
    return screen == screen_of(plan->scene, plan->start) ? plan->start : screen;
}

const Steps *plan_steps(const Plan *plan, size_t index) {
    return plan->fates[index].is_buried ? NULL : scene_node(plan->scene, index)->on_click;
}

bool plan_has_live_label(const Plan *plan, size_t index) {
    return plan->fates[index].is_relabelled || plan->fates[index].is_template;
}

bool set_changes_label(DynDraw object) {
    const DynWidget widget = widget_of(object);
    return label_of(object).vtable && (!widget.vtable || widget_value(widget).kind == SCALAR_NONE);
}

static void raise_flag(Search *search, size_t index, bool *flag) {
    if (!*flag)
        g_array_append_val(search->pending, index);
    *flag = true;
}

static void admit(Search *search, size_t index) {
    raise_flag(search, index, &search->plan->fates[index].is_present);
}

static void admit_children(Search *search, size_t first, size_t end) {
    const Plan *plan = search->plan;
    for (size_t i = first; i < end; i = scene_subtree_end(plan->scene, i))
        if ((!scene_node(plan->scene, i)->hidden || plan->fates[i].is_revealed) &&
            !scene_is_variable(plan->scene, i))
            admit(search, i);
}

static void admit_screen(Search *search, size_t screen) {
    const Plan *plan = search->plan;
    if (screen == SCENE_NONE || plan->fates[screen].is_screen ||
        !scene_is_shown(plan->scene, scene_parent(plan->scene, screen)))
        return;
    plan->fates[screen].is_screen = true;
    g_array_append_val(plan->screens, screen);
    admit(search, screen);
}

static void reveal(Search *search, size_t index) {
    const Plan *plan = search->plan;
    const size_t parent = scene_parent(plan->scene, index);
    plan->fates[index].is_revealed = true;
    if (parent == SCENE_NONE ? plan->start == SCENE_NONE : plan->fates[parent].is_present)
        admit(search, index);
}

static void follow_step(Search *search, const Step *step) {
    const Plan *plan = search->plan;
    const size_t target = scene_find(plan->scene, step->target);
    if (target == SCENE_NONE || !step_has_target(step) || !step_is_known(step))
        return;
    if (step->verb == STEP_GOTO) {
        admit_screen(search, plan_screen_of(plan, target));
    } else if (step->verb == STEP_OPEN) {
        if (!scene_has_flag(plan->scene, target, IS_SCREEN))
            return;
        plan->fates[target].is_dialog = plan->fates[target].is_switched = true;
        admit_screen(search, plan_screen_of(plan, target));
        reveal(search, target);
    } else if (step->verb != STEP_SET) {
        plan->fates[target].is_switched = true;
        if (step->verb != STEP_HIDE)
            reveal(search, target);
    } else if (set_changes_label(scene_object(plan->scene, target))) {
        plan->fates[target].is_relabelled = true;
    }
}

static void follow_object(Search *search, size_t index) {
    const Scene *scene = search->plan->scene;
    const Steps *steps = plan_steps(search->plan, index);
    for (size_t i = 0; i < LIST_COUNT(steps); i++)
        follow_step(search, &steps->at[i]);
    const size_t line = field_has_rules(scene, index) ? field_error_line(scene, index) : SCENE_NONE;
    if (line != SCENE_NONE) {
        search->plan->fates[line].is_switched = true;
        reveal(search, line);
    }
    admit_children(search, index + 1, scene_subtree_end(scene, index));
}

static void admit_shown_screens(Search *search) {
    Plan *plan = search->plan;
    for (size_t i = 0; i < scene_count(plan->scene); i++)
        if (screen_of(plan->scene, i) == i && scene_is_shown(plan->scene, i))
            admit_screen(search, i);
    if (plan->screens->len > 0)
        plan->start = INDEX_AT(plan->screens, 0);
    else
        admit_children(search, 0, scene_count(plan->scene));
}

/* What moves or changes its look may uncover what it lies on. */
static bool may_change_place(const Plan *plan, size_t index) {
    const Node *node = scene_node(plan->scene, index);
    for (size_t i = 0; i < LIST_COUNT(node->bind); i += 2)
        if (plan_binding(plan, index, scene_property(plan->scene, index, texts_at(node->bind, i))))
            return true;
    return node->sticky || scene_is_stacked(plan->scene, index);
}

/* A screen is shown without the loose objects that lie over it, or frames that are no screens of
 * the page, but what they hide stays out. */
static Visible *find_visible(const Plan *plan) {
    g_autoptr(Indexes) objects = indexes_new();
    g_autofree bool *switchable = g_new(bool, scene_count(plan->scene));
    for (size_t i = 0; i < scene_count(plan->scene); i++) {
        const Fate *fate = &plan->fates[i];
        plan->scrolls[i] = fate->is_present && scene_scrolls(plan->scene, i) &&
                           (fate->is_screen || scene_content_height(plan->scene, i) >
                                                   scene_node(plan->scene, i)->h + 1);
        switchable[i] = fate->is_present && (fate->is_switched || fate->is_screen ||
                                             plan->scrolls[i] || may_change_place(plan, i));
        const size_t screen = plan_screen_of(plan, i);
        if (fate->is_present || screen_of(plan->scene, i) == SCENE_NONE || screen == plan->start ||
            !plan->fates[screen].is_screen)
            g_array_append_val(objects, i);
    }
    progress_stage(plan->progress, 0.2);
    Visible *visible = visible_new(plan->scene, objects, switchable, plan->progress);
    visible_let_scroll(visible, plan->scrolls);
    return visible;
}

/* An input that cannot be seen would still take keys. */
static void drop_unseen_widgets(const Plan *plan) {
    for (size_t i = 0; i < scene_count(plan->scene); i++) {
        Fate *fate = &plan->fates[i];
        if (!fate->is_present || !is_widget_at(plan->scene, i) ||
            visible_within(plan->visible, i, rect_of_size(rect_size(scene_box(plan->scene, i)))))
            continue;
        fate->is_present = fate->is_blank = plan_steps(plan, i) != NULL;
    }
}

static bool may_be_noticed(const Plan *plan, size_t index) {
    const Scene *scene = plan->scene;
    const DrawContext context = scene_context(scene, index);
    const Rect own = rect_union(rect_of_size(rect_size(scene_box(scene, index))),
                                draw_bounds(scene_object(scene, index), &context));
    return plan->fates[index].is_screen || plan_steps(plan, index) ||
           scene_node(scene, index)->bind || visible_within(plan->visible, index, own);
}

/* What the browser lays out states its box, ink or no ink. An item stays: it takes room. */
static void drop_unseen_boxes(const Plan *plan) {
    for (size_t i = 0; i < scene_count(plan->scene); i++) {
        if (!plan->fates[i].is_present || !layout_is_live(plan, i) || layout_is_item(plan, i))
            continue;
        const size_t end = scene_subtree_end(plan->scene, i);
        size_t at = i;
        while (at < end && !(plan->fates[at].is_present && may_be_noticed(plan, at)))
            at++;
        for (size_t each = i; at == end && each < end; each++)
            plan->fates[each].is_present = false;
    }
}

/* They would be dead controls. They go only now, so that what they cover stays out. */
static void drop_cues(const Plan *plan) {
    for (size_t i = 0, end = 0; i < scene_count(plan->scene); i++) {
        if (i >= end && !plan->fates[i].is_screen && is_only_a_cue(plan->scene, i))
            end = scene_subtree_end(plan->scene, i);
        if (i < end)
            plan->fates[i].is_present = false;
    }
}

/* Which values the page needs. Only what can be seen of a text may ask for one. */

static void quote(Search *search, size_t index) {
    if (index == SCENE_NONE)
        return;
    search->plan->fates[index].is_consulted = true;
    raise_flag(search, index, &search->plan->fates[index].is_quoted);
}

static void quote_names(Search *search, size_t user, const Expression *expression) {
    size_t count = 0;
    const NameUse *uses = expression ? expression_names(expression, &count) : NULL;
    for (size_t i = 0; i < count; i++)
        quote(search, scene_look_up(search->plan->scene, user, uses[i].name));
}

/* Returns whether the text has a placeholder that is filled in. It may be NULL. */
static bool quote_mentions(Search *search, size_t user, const char *text) {
    g_autoptr(GArray) places = text && strchr(text, '{') ? placeholders_in(text) : NULL;
    bool is_template = false;
    for (guint i = 0; places && i < places->len; i++) {
        const Placeholder *place = PLACEHOLDER_AT(places, i);
        const size_t named =
            place->name ? scene_look_up(search->plan->scene, user, place->name) : SCENE_NONE;
        quote(search, named);
        quote_names(search, user, place->expression);
        is_template |= named != SCENE_NONE || place->expression;
    }
    return is_template;
}

static void consult_for_step(Search *search, size_t owner, const Step *step) {
    if (!step_is_known(step))
        return;
    const Plan *plan = search->plan;
    const size_t subject = step->test < IF_ALWAYS
                               ? scene_look_up(plan->scene, owner, symbol_text(step->subject))
                               : SCENE_NONE;
    if (subject != SCENE_NONE)
        raise_flag(search, subject, &plan->fates[subject].is_consulted);
    if (step->test == IF_EXPRESSION)
        quote_names(search, owner, scene_parse(plan->scene, symbol_text(step->condition)));
    const size_t target =
        step->verb == STEP_SET ? scene_find(plan->scene, step->target) : SCENE_NONE;
    if (target != SCENE_NONE && step->to) {
        quote_names(search, owner, scene_parse(plan->scene, symbol_text(step->to)));
    } else if (target != SCENE_NONE && plan->fates[target].is_relabelled &&
               plan->fates[target].is_present) {
        BoxDraw seen = relabelled_as_seen(plan, target, step->value);
        quote_mentions(search, target, layout_of(plan, target, seen.ref).text);
        box_drop(&seen.any);
    }
}

static void consult_for_bindings(Search *search, size_t index) {
    const Plan *plan = search->plan;
    const Texts *bind = scene_node(plan->scene, index)->bind;
    for (size_t i = 0; i < LIST_COUNT(bind); i += 2) {
        const Property *property = scene_property(plan->scene, index, texts_at(bind, i));
        if (property && (plan->fates[index].is_present || property->purpose == PURPOSE_VALUE))
            quote_names(search, index, plan_binding(plan, index, property));
    }
}

static void consult_for_object(Search *search, size_t index) {
    const Plan *plan = search->plan;
    Fate *fate = &plan->fates[index];
    const Steps *steps = fate->is_present ? plan_steps(plan, index) : NULL;
    for (size_t i = 0; i < LIST_COUNT(steps); i++)
        consult_for_step(search, index, &steps->at[i]);
    consult_for_bindings(search, index);
    const DynDraw object = scene_object(plan->scene, index);
    if ((!widget_of(object).vtable && !strchr(layout_of(plan, index, object).text, '{')) ||
        (fate->is_blank && !fate->is_consulted))
        return;
    BoxDraw seen = object_as_seen(plan, index);
    const DynWidget widget = widget_of(seen.ref);
    const Texts *options = widget.vtable ? widget_options(widget) : NULL;
    for (size_t i = 0; i < LIST_COUNT(options); i++)
        quote_mentions(search, index, texts_at(options, i));
    if (widget.vtable && *widget_follows(widget))
        quote(search, scene_look_up(plan->scene, index, widget_follows(widget)));
    if (fate->is_present) {
        const LabelLayout label = layout_of(plan, index, seen.ref);
        const bool is_typed = widget.vtable && widget_role(widget) == ROLE_TEXT_BOX;
        fate->is_template = !is_typed && quote_mentions(search, index, label.text);
        quote_mentions(search, index, label.placeholder);
    }
    box_drop(&seen.any);
}

static void find_consulted(Plan *plan) {
    g_autoptr(GArray) pending = indexes_new();
    for (size_t i = 0; i < scene_count(plan->scene); i++)
        if (plan->fates[i].is_present)
            g_array_append_val(pending, i);
    for (guint i = 0; i < pending->len && progress_goes_on(plan->progress); i++)
        consult_for_object(&(Search){plan, pending}, INDEX_AT(pending, i));
}

/* Finds what is present and what can be seen, given which objects are buried. */
static void find_present(Plan *plan, size_t frame) {
    for (size_t i = 0; i < scene_count(plan->scene); i++) {
        const bool is_bound = scene_node(plan->scene, i)->bind;
        const bool is_switched = is_bound && plan_binding(plan, i, &node_properties[NODE_HIDDEN]);
        plan->fates[i] = (Fate){
            .is_buried = plan->fates[i].is_buried,
            .is_switched = is_switched,
            .is_revealed = is_switched,
            .is_relabelled = is_bound && plan_binding(plan, i, plan_label_property(plan, i))};
    }
    g_array_set_size(plan->screens, 0);
    g_clear_pointer(&plan->visible, visible_free);
    plan->start = frame;
    g_autoptr(GArray) pending = indexes_new();
    Search search = {plan, pending};
    if (frame == SCENE_NONE)
        admit_shown_screens(&search);
    else
        admit_screen(&search, frame);
    for (guint i = 0; i < pending->len; i++)
        follow_object(&search, INDEX_AT(pending, i));
    indexes_sort(plan->screens);
    plan->visible = find_visible(plan);
}

/* Smaller things let a click through, even where they hide all of the object. */
static bool is_out_of_reach(const Plan *plan, Scene *scene, size_t index) {
    const Rect own = rect_of_size(rect_size(scene_box(scene, index)));
    return !scene_is_container(scene, index) &&
           !visible_is_reachable(plan->visible, index, rect_grown(own, 1)) &&
           target_at(scene, rect_center(scene_footprint(scene, index))) != index;
}

/* Returns whether it buried any. */
static bool bury_unreachable(const Plan *plan, Scene *scene) {
    bool has_buried = false;
    for (size_t i = 0; i < scene_count(scene) && progress_goes_on(plan->progress); i++) {
        if (!plan->fates[i].is_present || !plan_steps(plan, i))
            continue;
        plan->fates[i].is_buried = is_out_of_reach(plan, scene, i);
        has_buried |= plan->fates[i].is_buried;
    }
    return has_buried;
}

Plan plan_new(Scene *scene, size_t frame, Progress *progress) {
    Plan plan = {scene,
                 g_new0(Fate, scene_count(scene)),
                 indexes_new(),
                 frame,
                 find_setters(scene),
                 g_new0(bool, scene_count(scene) + 1),
                 .progress = progress};
    /* A cover that only buried steps could take away may bury more. */
    do
        find_present(&plan, frame);
    while (bury_unreachable(&plan, scene));
    drop_unseen_widgets(&plan);
    drop_cues(&plan);
    find_consulted(&plan);
    layout_find_fluid(&plan);
    drop_unseen_boxes(&plan);
    progress_stage(progress, 1);
    return plan;
}

void plan_finish(Plan *plan) {
    g_clear_pointer(&plan->images, g_array_unref);
    visible_free(plan->visible);
    g_free(plan->fates);
    g_array_unref(plan->screens);
    g_hash_table_unref(plan->setters);
    g_free(plan->scrolls);
}
