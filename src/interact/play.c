#include "interact/play.h"

#include "interact/play/state.h"
#include "interact/targets.h"
#include "scene/query.h"
#include "scene/resolve.h"
#include "scene/transaction.h"

/* How far a notch of the wheel scrolls a frame. */
static const double WHEEL_STEP = 48;

size_t screen_of(const Scene *scene, size_t index) {
    size_t screen = SCENE_NONE;
    for (; index != SCENE_NONE; index = scene_parent(scene, index))
        if (scene_has_flag(scene, index, IS_SCREEN))
            screen = index;
    return screen;
}

static void show_screen(Play *play, Id id) {
    Scene *scene = play->scene;
    const size_t old = scene_find(scene, play->screen), screen = scene_find(scene, id);
    if (old != SCENE_NONE && scene_node(scene, old)->h != play->screen_height)
        scene_edit_node(scene, old)->h = play->screen_height;
    if (scene_node(scene, screen)->hidden)
        scene_edit_node(scene, screen)->hidden = false;
    play->screen = id;
    play->screen_height = scene_node(scene, screen)->h;
    play->view = RECT_NOWHERE;
    play->arrivals++;
    scene_isolate(scene, id);
    scrolling_survey(play);
    host_reset(play->host);
    steps_run(play, id, ON_ENTER);
}

static void close_dialogs(Play *play) {
    while (dialog_close(play))
        continue;
}

bool play_go_to(Play *play, Id target) {
    if (scene_find(play->scene, target) == SCENE_NONE)
        return false;
    close_dialogs(play);
    const size_t screen = screen_of(play->scene, scene_find(play->scene, target));
    if (screen == SCENE_NONE)
        return false;
    const Id id = scene_node(play->scene, screen)->id;
    if (play->screen && id != play->screen)
        g_array_append_val(play->trail, play->screen);
    show_screen(play, id);
    return true;
}

bool play_can_go_back(const Play *play) {
    return play->trail->len > 0;
}

bool play_return(Play *play) {
    if (!play_can_go_back(play))
        return false;
    close_dialogs(play);
    const Id screen = g_array_index(play->trail, Id, play->trail->len - 1);
    g_array_set_size(play->trail, play->trail->len - 1);
    show_screen(play, screen);
    return true;
}

/* Whatever changes the scene goes between these two. */
static void begin_event(Play *play) {
    scrolling_unshift(play);
    scene_resolve(play->scene);
    play->entries = 0;
}

static void end_event(Play *play, Id was_focused) {
    Scene *scene = play->scene;
    scene_resolve(scene);
    validation_follow(play);
    templates_fill(play->templates);
    scene_resolve(scene);
    scrolling_fit_screen(play);
    scene_resolve(scene);
    host_sync(play->host);
    if (play->wants_focus)
        host_step_focus(play->host, false);
    play->wants_focus = false;
    const Id id = host_interaction(play->host)->focused;
    const size_t focused = scene_find(scene, id);
    if (focused != SCENE_NONE && play->has_run_steps && !target_is_open(scene, focused))
        host_focus(play->host, 0);
    else if (focused != SCENE_NONE && id != was_focused)
        scrolling_reveal(play, focused);
    scrolling_shift(play);
}

static void begin(Play *play) {
    Scene *scene = play->scene;
    size_t screen = screen_of(scene, play->start);
    for (size_t i = 0; screen == SCENE_NONE && i < scene_count(scene); i++)
        if (scene_has_flag(scene, i, IS_SCREEN) && scene_is_shown(scene, i))
            screen = i;
    const Id id = screen == SCENE_NONE ? 0 : scene_node(scene, screen)->id;
    play->templates = templates_new(scene);
    validation_begin(play);
    scene_begin(scene);
    scene_hold(scene, HOLD_INSTANCES);
    scrolling_begin(play);
    begin_event(play);
    if (id)
        show_screen(play, id);
    end_event(play, 0);
}

static void take_back(Play *play) {
    host_reset(play->host);
    validation_end(play);
    scene_cancel(play->scene);
    scene_confine(play->scene, 0);
    templates_free(play->templates);
    GArray *const lists[] = {play->trail, play->outcomes, play->dialogs, play->movers,
                             play->shifts};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_array_set_size(lists[i], 0);
    g_hash_table_remove_all(play->offsets);
    play->screen = 0;
}

Play *play_new(Scene *scene, Host *host, size_t start) {
    Play *play = g_new(Play, 1);
    *play = (Play){scene,
                   host,
                   .start = start,
                   .trail = g_array_new(FALSE, FALSE, sizeof(Id)),
                   .outcomes = g_array_new(FALSE, FALSE, sizeof(StepOutcome)),
                   .dialogs = dialogs_new(),
                   .view = RECT_NOWHERE,
                   .wanted = RECT_NOWHERE,
                   .movers = g_array_new(FALSE, FALSE, sizeof(Id)),
                   .offsets = g_hash_table_new(NULL, NULL),
                   .shifts = shifts_new()};
    begin(play);
    play->arrivals_at_press = play->arrivals;
    return play;
}

void play_reset(Play *play) {
    take_back(play);
    begin(play);
}

void play_free(Play *play) {
    take_back(play);
    scene_isolate(play->scene, 0);
    GArray *const lists[] = {play->trail, play->outcomes, play->dialogs, play->movers,
                             play->shifts};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_array_unref(lists[i]);
    g_hash_table_unref(play->offsets);
    g_free(play);
}

Id play_screen(const Play *play) {
    return play->screen;
}

const GArray *play_outcomes(const Play *play) {
    return play->outcomes;
}

void play_go_back(Play *play) {
    begin_event(play);
    play_return(play);
    end_event(play, 0);
}

void play_set_view(Play *play, Rect area) {
    if (rect_equal(area, play->view))
        return;
    play->view = area;
    if (play->movers->len == 0 && play->dialogs->len == 0)
        return;
    scrolling_unshift(play);
    scrolling_fit_screen(play);
    scene_resolve(play->scene);
    scrolling_shift(play);
}

Rect play_take_wanted(Play *play) {
    const Rect wanted = play->wanted;
    play->wanted = RECT_NOWHERE;
    return wanted;
}

static bool scroll_around(Play *play, size_t index, double by) {
    if (index == SCENE_NONE || play->movers->len == 0)
        return false;
    scrolling_unshift(play);
    const bool has_moved = scrolling_move(play, index, by);
    scrolling_shift(play);
    return has_moved;
}

bool play_scroll(Play *play, double by) {
    const Id focused = host_interaction(play->host)->focused;
    return scroll_around(play, scene_find(play->scene, focused ? focused : play_dialog(play)), by);
}

/* Leaving at the first arrow would put the other options out of the keyboard's reach. */
static bool is_held_back(const Play *play, const HostReport *report, Id id, StepTrigger trigger) {
    const Steps *steps = scene_node(play->scene, scene_find(play->scene, id))->on_click;
    for (size_t i = 0; report->browsed && i < LIST_COUNT(steps); i++) {
        const Step *step = &steps->at[i];
        if (step_is_known(step) && step->trigger == trigger &&
            (step->verb == STEP_GOTO || step->verb == STEP_BACK || step->verb == STEP_OPEN))
            return true;
    }
    return false;
}

static void react(Play *play, const HostReport *report) {
    const guint earlier = play->outcomes->len;
    const uint32_t arrivals = play->arrivals;
    if (report->changed && !is_held_back(play, report, report->changed, ON_CHANGE))
        steps_run(play, report->changed, ON_CHANGE);
    const Id pressed =
        report->submitted ? validation_button_of(play, report->submitted) : report->activated;
    if (pressed && play->arrivals == arrivals && !is_held_back(play, report, pressed, ON_CLICK) &&
        validation_passes(play, pressed))
        steps_run(play, pressed, ON_CLICK);
    play->has_run_steps = play->outcomes->len > earlier;
    if (play->has_run_steps)
        g_array_remove_range(play->outcomes, 0, earlier);
}

/* The second click of a double click is not meant for what the first one has brought up. */
static bool falls_through(Play *play, const InputEvent *event) {
    if (event->kind == INPUT_KEY || (event->kind == INPUT_PRESS && event->clicks <= 1))
        play->arrivals_at_press = play->arrivals;
    return event->kind == INPUT_PRESS && play->arrivals != play->arrivals_at_press;
}

HostReport play_handle(Play *play, const InputEvent *event, Point at) {
    play->has_run_steps = false;
    if (falls_through(play, event))
        return (HostReport){.handled = true};
    const Id was_focused = host_interaction(play->host)->focused;
    if (input_is_key(event, KEY_ESCAPE) && play_dialog(play) && !host_has_pointer(play->host)) {
        begin_event(play);
        dialog_close(play);
        end_event(play, was_focused);
        return (HostReport){.handled = true};
    }
    const bool is_tab = input_is_key(event, KEY_TAB);
    if (is_tab) /* the order is that of the screen before any scrolling */
        scrolling_unshift(play);
    HostReport report = host_handle(play->host, event);
    if (event->kind == INPUT_WHEEL && !report.handled && !event->modifiers)
        report.handled =
            scroll_around(play, scrolling_frame_at(play, at), event->wheel.y * WHEEL_STEP);
    if (is_tab || report.changed || report.activated || report.submitted) {
        const Id pointed =
            input_is_pointer(event) ? host_interaction(play->host)->focused : was_focused;
        begin_event(play);
        react(play, &report);
        end_event(play, pointed);
    }
    return report;
}

bool play_was_stopped(const Play *play) {
    for (guint i = 0; i < play->outcomes->len; i++)
        if (g_array_index(play->outcomes, StepOutcome, i).has_run)
            return false;
    return play->has_run_steps;
}
