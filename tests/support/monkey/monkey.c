#include "support/monkey/monkey.h"

#include "editor/blocking_task.h"
#include "editor/files/document.h"
#include "ui/shell_state.h"

#include <stdio.h>

/* On average. */
enum { EVENTS_PER_FRAME = 200, WATCHED_EVENTS_PER_FRAME = 12 };

enum { CROWD = 400 };

static struct {
    GRand *random;
    Whereabouts *at;
    int events_per_frame;
    bool is_logged;
} monkey;

int roll(size_t limit) {
    return g_rand_int_range(monkey.random, 0, (int)limit);
}

double roll_between(double low, double high) {
    return low + (high - low) * g_rand_double(monkey.random);
}

void monkey_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ck_abort_msg("seed %u, event %u: %.1500s", monkey.at->seed, monkey.at->event, what);
    abort();
}

static void log_event(const InputEvent *event) {
    static const char *const kinds[] = {"move", "press",  "release", "click",   "wheel", "leave",
                                        "key",  "key up", "text",    "preedit", "tick"};
    fprintf(stderr, "%u: %s at %g,%g, button %d, key %#x, modifiers %u, \"%.40s\", in %s\n",
            monkey.at->event, kinds[event->kind], event->at.x, event->at.y, event->button,
            event->key, event->modifiers, event->text ? event->text : "",
            app.editor->play ? "Play" : editor_hint(app.editor));
}

static void deliver(InputEvent event) {
    event.time_ms = app.now;
    event.modifiers |= app.held;
    event.at = app.pointer;
    if (monkey.is_logged)
        log_event(&event);
    shell_handle(app.shell, &event);
    check_event();
}

/* What the real window does when it has caught up with its input. */
static void show_frame(void) {
    if (shell_next_tick(app.shell) <= app.now)
        deliver((InputEvent){.kind = INPUT_TICK});
    app.paints_briefly = true;
    run_ready_sources();
    app.paints_briefly = false;
    g_free(shell_title(app.shell));
    shell_caret_rect(app.shell);
    if (shell_cursor(app.shell) >= CURSOR_COUNT)
        monkey_fail("there is no such cursor");
}

void monkey_send(InputEvent event) {
    if (app.editor->wants_to_quit)
        return;
    monkey.at->event++;
    monkey.at->events++;
    monkey.at->moves += event.kind == INPUT_MOVE;
    app.now += roll(8);
    deliver(event);
    if (one_in(monkey.events_per_frame))
        show_frame();
}

void wait_a_while(void) {
    app.now += one_in(4) ? roll(12000) : roll(700);
    deliver((InputEvent){.kind = INPUT_TICK});
}

/* Mostly few pixels, which are quick to paint; sometimes less room than the interface needs. */
void resize_window(void) {
    static const double scales[] = {0.75, 1, 1, 1.25, 1.5, 2};
    const double scale = one_in(8) ? ONE_OF(scales) : 0.5;
    const bool is_cramped = one_in(12);
    const int width = (int)(scale * (is_cramped ? 2 + roll(800) : SHELL_MIN_WIDTH + roll(300)));
    const int height = (int)(scale * (is_cramped ? 2 + roll(600) : SHELL_MIN_HEIGHT + roll(200)));
    cairo_surface_destroy(app.window);
    app.window = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    shell_resize(app.shell, width, height, scale);
    cairo_region_destroy(shell_paint(app.shell, app.window, true));
}

static bool indicator_show(void *self, TaskStatus status) {
    (void)self, (void)status;
    return false;
}

static void indicator_hide(void *self) {
    (void)self;
}

/* With a busy indicator, as in the real window, files are read and written on another thread. */
static const BusyIndicatorVTable unseen_indicator = {.show = indicator_show,
                                                     .hide = indicator_hide};

static void replace_app(void) {
    blocking_tasks_set_indicator((DynBusyIndicator){.vtable = &unseen_indicator});
    checks_forget();
    restart_app(1, 1);
    autosave_start(app.editor, ".state");
    settings_load(&app.editor->settings, ".config/settings.ini", NULL);
}

void start_again(void) {
    g_autofree char *path = g_strdup(app.editor->document.path);
    replace_app();
    if (path)
        document_open_path(app.editor, path);
    else
        autosave_recover(app.editor, NULL);
    check_event();
    resize_window();
}

/* A frame that is long in coming repaints so much that it hides what should have been damaged. */
static void make_gesture_under_watch(void) {
    show_frame();
    monkey.events_per_frame = WATCHED_EVENTS_PER_FRAME;
    make_gesture();
    monkey.events_per_frame = EVENTS_PER_FRAME;
    check_screen();
}

static void take_turn(void) {
    (one_in(25) ? make_gesture_under_watch : make_gesture)();
    if (app.editor->wants_to_quit)
        start_again();
    check_event();
    check_invariants();
    check_resolved();
    if (one_in(60))
        check_reopening();
    if (one_in(100))
        check_undo();
    if (one_in(600))
        check_recovery();
    if (object_count() > CROWD)
        open_some_drawing();
}

void monkey_run_episode(const char *home, uint32_t seed, uint32_t events,
                        Whereabouts *whereabouts) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_random_set_seed(seed); /* for new objects' ids */
    *whereabouts = (Whereabouts){seed, 0, whereabouts->events, whereabouts->moves, true};
    monkey.random = random;
    monkey.at = whereabouts;
    monkey.events_per_frame = EVENTS_PER_FRAME;
    monkey.is_logged = g_getenv("MONKEY_LOG") != NULL;
    restart_app(1, 1); /* so that no journal is being written */
    furnish_home(home);
    replace_app();
    open_some_drawing();
    resize_window();
    while (whereabouts->event < events)
        take_turn();
    check_screen();
    check_reopening();
    editor_set_playing(app.editor, false);
    check_event();
    editor_interrupt(app.editor);
    check_undo();
    check_recovery();
    checks_forget();
    whereabouts->is_under_way = false;
}
