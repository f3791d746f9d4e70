#include "interact/play.h"

#include "interact/targets.h"
#include "interact/templates.h"
#include "scene/query.h"
#include "scene/resolve.h"
#include "scene/transaction.h"
#include "scene/variables/variables.h"

#include <string.h>

struct Play {
    Scene *scene;
    Host *host;
    Templates *templates;
    size_t start;
    Id screen;
    GArray *trail; /* the screens that `back` returns to */
};

size_t screen_of(const Scene *scene, size_t index) {
    size_t screen = SCENE_NONE;
    for (; index != SCENE_NONE; index = scene_parent(scene, index))
        if (scene_has_flag(scene, index, IS_SCREEN))
            screen = index;
    return screen;
}

static void show_screen(Play *play, size_t screen) {
    if (scene_node(play->scene, screen)->hidden)
        scene_edit_node(play->scene, screen)->hidden = false;
    play->screen = scene_node(play->scene, screen)->id;
    scene_isolate(play->scene, play->screen);
    host_reset(play->host);
}

static void catch_up(Play *play) {
    templates_fill(play->templates);
    scene_resolve(play->scene);
}

static void begin(Play *play) {
    Scene *scene = play->scene;
    play->templates = templates_new(scene);
    scene_begin(scene);
    scene_hold(scene, HOLD_INSTANCES);
    size_t screen = screen_of(scene, play->start);
    for (size_t i = 0; screen == SCENE_NONE && i < scene_count(scene); i++)
        if (scene_has_flag(scene, i, IS_SCREEN) && scene_is_shown(scene, i))
            screen = i;
    if (screen != SCENE_NONE)
        show_screen(play, screen);
    catch_up(play);
}

static void take_back(Play *play) {
    host_reset(play->host);
    scene_cancel(play->scene);
    templates_free(play->templates);
    g_array_set_size(play->trail, 0);
}

Play *play_new(Scene *scene, Host *host, size_t start) {
    Play *play = g_new(Play, 1);
    *play = (Play){scene, host, .start = start, .trail = g_array_new(FALSE, FALSE, sizeof(Id))};
    begin(play);
    return play;
}

void play_reset(Play *play) {
    take_back(play);
    begin(play);
}

void play_free(Play *play) {
    take_back(play);
    scene_isolate(play->scene, 0);
    g_array_unref(play->trail);
    g_free(play);
}

Id play_screen(const Play *play) {
    return play->screen;
}

static bool scalars_match(Scalar held, Scalar expected) {
    if (held.kind == SCALAR_FLAG)
        return held.flag == scalar_to_flag(expected);
    if (held.kind == SCALAR_NUMBER)
        return fabs(held.number - scalar_to_number(expected)) < 0.0005;
    g_autofree char *a = scalar_to_text(held), *b = scalar_to_text(expected);
    return strcmp(a, b) == 0;
}

static bool condition_holds(const Play *play, size_t owner, const Step *step) {
    if (!step_is_known(step))
        return false;
    if (step->test == IF_ALWAYS)
        return true;
    const size_t subject = scene_look_up(play->scene, owner, symbol_text(step->subject));
    if (subject == SCENE_NONE)
        return false;
    const Scalar held = scene_value(play->scene, subject);
    const bool is_filled = held.kind == SCALAR_TEXT ? *held.text != '\0' : scalar_to_flag(held);
    switch (step->test) {
    case IF_FILLED:
    case IF_CHECKED:
        return is_filled;
    case IF_EMPTY:
    case IF_UNCHECKED:
        return !is_filled;
    default:
        return scalars_match(held, step->expected);
    }
}

static void set_value(Play *play, size_t index, Scalar value) {
    const DynDraw object = scene_object(play->scene, index);
    if (scene_value(play->scene, index).kind != SCALAR_NONE) {
        scene_set_value(play->scene, index, value);
    } else if (label_of(object).vtable) {
        g_autofree char *text = scalar_to_text(value);
        templates_set_label(play->templates, index, text);
    }
}

bool play_can_go_back(const Play *play) {
    return play->trail->len > 0;
}

static bool go_back(Play *play) {
    if (!play_can_go_back(play))
        return false;
    show_screen(play,
                scene_find(play->scene, g_array_index(play->trail, Id, play->trail->len - 1)));
    g_array_set_size(play->trail, play->trail->len - 1);
    return true;
}

void play_go_back(Play *play) {
    if (go_back(play))
        catch_up(play);
}

static bool go_to(Play *play, size_t screen) {
    if (screen == SCENE_NONE)
        return false;
    if (play->screen && scene_node(play->scene, screen)->id != play->screen)
        g_array_append_val(play->trail, play->screen);
    show_screen(play, screen);
    return true;
}

/* Returns whether it changed the screen. */
static bool run_step(Play *play, const Step *step) {
    const size_t target = scene_find(play->scene, step->target);
    if (step->verb == STEP_BACK)
        return go_back(play);
    if (target == SCENE_NONE)
        return false;
    if (step->verb == STEP_GOTO)
        return go_to(play, screen_of(play->scene, target));
    if (step->verb == STEP_SET) {
        set_value(play, target, step->value);
    } else {
        Node *node = scene_edit_node(play->scene, target);
        node->hidden = step->verb == STEP_TOGGLE ? !node->hidden : step->verb == STEP_HIDE;
    }
    return false;
}

static bool may_change_screen(const Steps *steps) {
    for (size_t i = 0; i < LIST_COUNT(steps); i++)
        if (step_is_known(&steps->at[i]) &&
            (steps->at[i].verb == STEP_GOTO || steps->at[i].verb == STEP_BACK))
            return true;
    return false;
}

static void run_steps(Play *play, size_t index, bool is_browsing) {
    const Steps *steps = index == SCENE_NONE ? NULL : scene_node(play->scene, index)->on_click;
    /* Leaving at the first arrow would put the other options out of the keyboard's reach. */
    if (is_browsing && may_change_screen(steps))
        return;
    for (size_t i = 0; i < LIST_COUNT(steps); i++)
        if (condition_holds(play, index, &steps->at[i]) && run_step(play, &steps->at[i]))
            return;
}

/* What Enter in a text box presses. */
static size_t default_button(const Play *play) {
    g_autoptr(GArray) order = targets_in_order(play->scene);
    for (guint i = 0; i < order->len; i++) {
        const size_t index = INDEX_AT(order, i);
        const DynWidget widget = widget_of(scene_object(play->scene, index));
        if (widget.vtable && widget_role(widget) == ROLE_BUTTON &&
            scene_node(play->scene, index)->on_click)
            return index;
    }
    return SCENE_NONE;
}

HostReport play_handle(Play *play, const InputEvent *event) {
    const HostReport report = host_handle(play->host, event);
    if (report.activated || report.submitted)
        run_steps(play,
                  report.activated ? scene_find(play->scene, report.activated)
                                   : default_button(play),
                  report.browsed);
    if (report.changed || report.activated || report.submitted) {
        catch_up(play);
        host_sync(play->host);
    }
    return report;
}
