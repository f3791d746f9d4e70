#include "formats/html/plan.h"

#include "formats/html/covered.h"
#include "interact/cues.h"
#include "interact/play.h"
#include "interact/targets.h"
#include "interact/templates.h"
#include "scene/query.h"

#include <string.h>

typedef struct {
    Plan *plan;
    GArray *pending; /* objects whose fate has changed, and may change that of others */
} Search;

static size_t widget_named(const Plan *plan, const char *name) {
    return index_by_name(plan->widgets, name);
}

/* The next widget that is named in braces, or SCENE_NONE. Moves `text` past it. */
static size_t next_mention(const Plan *plan, const char **text) {
    for (const char *open = strchr(*text, '{'); open; open = strchr(open + 1, '{')) {
        const size_t length = strcspn(open + 1, "{}");
        g_autofree char *name = g_strndup(open + 1, length);
        *text = open + 1;
        if (open[length + 1] == '}' && widget_named(plan, name) != SCENE_NONE)
            return widget_named(plan, name);
    }
    return SCENE_NONE;
}

static bool mentions_widget(const Plan *plan, const char *text) {
    return next_mention(plan, &text) != SCENE_NONE;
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
        if (!scene_node(plan->scene, i)->hidden || plan->fates[i].is_revealed)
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
    if (target == SCENE_NONE || step->verb == STEP_BACK || !step_is_known(step))
        return;
    if (step->verb == STEP_GOTO) {
        admit_screen(search, plan_screen_of(plan, target));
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

/* A screen is shown without the loose objects that lie over it, or frames that are no screens of
 * the page, but what they hide stays out. */
static Visible *find_visible(const Plan *plan) {
    g_autoptr(Indexes) objects = indexes_new();
    g_autofree bool *switchable = g_new(bool, scene_count(plan->scene));
    for (size_t i = 0; i < scene_count(plan->scene); i++) {
        const Fate *fate = &plan->fates[i];
        switchable[i] = fate->is_present && (fate->is_switched || fate->is_screen);
        const size_t screen = plan_screen_of(plan, i);
        if (fate->is_present || screen_of(plan->scene, i) == SCENE_NONE || screen == plan->start ||
            !plan->fates[screen].is_screen)
            g_array_append_val(objects, i);
    }
    progress_stage(plan->progress, 0.2);
    return visible_new(plan->scene, objects, switchable, plan->progress);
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

static void quote_mentions(Search *search, const char *text) {
    for (size_t index = 0; text && (index = next_mention(search->plan, &text)) != SCENE_NONE;)
        quote(search, index);
}

static void consult_for_step(Search *search, const Step *step) {
    if (!step_is_known(step))
        return;
    const Plan *plan = search->plan;
    const size_t subject =
        step->test == IF_ALWAYS ? SCENE_NONE : widget_named(plan, symbol_text(step->subject));
    if (subject != SCENE_NONE)
        raise_flag(search, subject, &plan->fates[subject].is_consulted);
    const size_t target = scene_find(plan->scene, step->target);
    if (step->verb == STEP_SET && target != SCENE_NONE && plan->fates[target].is_relabelled &&
        plan->fates[target].is_present) {
        BoxDraw seen = relabelled_as_seen(plan, target, step->value);
        quote_mentions(search, layout_of(plan, target, seen.ref).text);
        box_drop(&seen.any);
    }
}

static bool may_mention(const Plan *plan, size_t index) {
    const DynDraw object = scene_object(plan->scene, index);
    return widget_of(object).vtable || mentions_widget(plan, layout_of(plan, index, object).text);
}

static void consult_for_object(Search *search, size_t index) {
    const Plan *plan = search->plan;
    Fate *fate = &plan->fates[index];
    const Steps *steps = fate->is_present ? plan_steps(plan, index) : NULL;
    for (size_t i = 0; i < LIST_COUNT(steps); i++)
        consult_for_step(search, &steps->at[i]);
    if (!may_mention(plan, index) || (fate->is_blank && !fate->is_consulted))
        return;
    BoxDraw seen = object_as_seen(plan, index);
    const DynWidget widget = widget_of(seen.ref);
    const Texts *options = widget.vtable ? widget_options(widget) : NULL;
    for (size_t i = 0; i < LIST_COUNT(options); i++)
        quote_mentions(search, texts_at(options, i));
    if (widget.vtable)
        quote(search, widget_named(plan, widget_follows(widget)));
    if (fate->is_present) {
        const LabelLayout label = layout_of(plan, index, seen.ref);
        fate->is_template = mentions_widget(plan, label.text);
        quote_mentions(search, label.secret ? NULL : label.text);
        quote_mentions(search, label.placeholder);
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
    for (size_t i = 0; i < scene_count(plan->scene); i++)
        plan->fates[i] = (Fate){.is_buried = plan->fates[i].is_buried};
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

static bool has_role(const Plan *plan, size_t index, WidgetRole role) {
    const DynWidget widget = widget_of(scene_object(plan->scene, index));
    return widget.vtable && widget_role(widget) == role;
}

/* Smaller things let a click through, even where they hide all of the object. */
static bool is_out_of_reach(const Plan *plan, Scene *scene, size_t index) {
    const Rect own = rect_of_size(rect_size(scene_box(scene, index)));
    return !scene_is_container(scene, index) &&
           !visible_is_reachable(plan->visible, index, rect_grown(own, 1)) &&
           target_at(scene, rect_center(scene_footprint(scene, index))) != index;
}

/* Returns whether it buried any. Enter in a text box may press any button of its screen. */
static bool bury_unreachable(const Plan *plan, Scene *scene) {
    g_autoptr(GHashTable) forms = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < scene_count(scene); i++)
        if (plan->fates[i].is_present && has_role(plan, i, ROLE_TEXT_BOX))
            g_hash_table_add(forms, GSIZE_TO_POINTER(plan_screen_of(plan, i)));
    bool has_buried = false;
    for (size_t i = 0; i < scene_count(scene) && progress_goes_on(plan->progress); i++) {
        if (!plan->fates[i].is_present || !plan_steps(plan, i) ||
            (has_role(plan, i, ROLE_BUTTON) &&
             g_hash_table_contains(forms, GSIZE_TO_POINTER(plan_screen_of(plan, i)))))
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
                 objects_by_name(scene, is_widget_at),
                 NULL,
                 .progress = progress};
    /* A cover that only buried steps could take away may bury more. */
    do
        find_present(&plan, frame);
    while (bury_unreachable(&plan, scene));
    drop_unseen_widgets(&plan);
    drop_cues(&plan);
    find_consulted(&plan);
    progress_stage(progress, 1);
    return plan;
}

void plan_finish(Plan *plan) {
    g_clear_pointer(&plan->images, g_array_unref);
    visible_free(plan->visible);
    g_free(plan->fates);
    g_array_unref(plan->screens);
    g_hash_table_unref(plan->widgets);
}
