#include "ui/overlay/monitor.h"

#include "editor/commands/keymap.h"
#include "object/input_name.h"

Monitor *monitor_new(void) {
    Monitor *monitor = g_new0(Monitor, 1);
    monitor->tracer = tracer_new();
    return monitor;
}

void monitor_free(Monitor *monitor) {
    g_clear_pointer(&monitor->tiles.tiles, g_array_unref);
    tracer_free(monitor->tracer);
    g_free(monitor);
}

static char *gesture_title(const InputEvent *event, bool is_typing) {
    static const char *const clicks[] = {
        [BUTTON_LEFT] = "Click", [BUTTON_MIDDLE] = "Middle click", [BUTTON_RIGHT] = "Right click"};
    if (event->kind == INPUT_PRESS)
        return g_strdup(clicks[event->button]);
    if (is_typing || event->kind != INPUT_KEY)
        return g_strdup("Typing");
    const Command *command = command_for_key(event->key, event->modifiers);
    return command ? g_strdup_printf("Key for “%s”", command->title) : g_strdup("Key");
}

static bool starts_gesture(const Monitor *monitor, const InputEvent *event) {
    if (event->kind == INPUT_TEXT) /* an input method sends text with no key before it */
        return monitor->follows != FOLLOWS_KEY;
    return event->kind == INPUT_PRESS || (event->kind == INPUT_KEY && event->key != KEY_MODIFIER);
}

static bool continues_gesture(const Monitor *monitor, const InputEvent *event) {
    return event->kind == INPUT_TEXT ||
           (monitor->follows == FOLLOWS_POINTER &&
            (event->kind == INPUT_MOVE || event->kind == INPUT_RELEASE));
}

const DynObserver *monitor_begin_event(Monitor *monitor, const Editor *editor,
                                       const InputEvent *event, EventSetting setting) {
    monitor->began = nanoseconds_now();
    const bool starts = starts_gesture(monitor, event);
    if (setting.is_for_overlay && (starts || monitor->follows != FOLLOWS_POINTER))
        return NULL;
    if (starts) {
        g_autofree char *title = gesture_title(event, setting.is_typing);
        tracer_begin_gesture(monitor->tracer, title, editor->state.any.ref);
        monitor->follows = event->kind == INPUT_PRESS ? FOLLOWS_POINTER : FOLLOWS_KEY;
    }
    monitor->lists_event = starts || continues_gesture(monitor, event);
    if (monitor->lists_event)
        tracer_begin_event(monitor->tracer, input_name(event), event->kind == INPUT_MOVE);
    if (event->kind == INPUT_RELEASE || event->kind == INPUT_TEXT)
        monitor->follows = FOLLOWS_NOTHING;
    return tracer_observer(monitor->tracer);
}

void monitor_end_event(Monitor *monitor, const Editor *editor) {
    if (monitor->lists_event)
        tracer_end_event(monitor->tracer, editor->state.any.ref);
    monitor->lists_event = false;
    monitor->input_time += nanoseconds_now() - monitor->began;
}

void monitor_begin_frame(Monitor *monitor) {
    monitor->began = nanoseconds_now();
    tracer_begin_repaint(monitor->tracer);
}

void monitor_end_frame(Monitor *monitor, const Compositor *compositor, int64_t painting_began) {
    const size_t changed_pixels = compositor_changed_pixels(compositor);
    tracer_end_repaint(monitor->tracer);
    monitor->has_news = changed_pixels > 0;
    if (changed_pixels > 0) {
        frame_log_add(&monitor->frames,
                      (FrameTime){monitor->input_time, painting_began - monitor->began,
                                  nanoseconds_now() - painting_began});
        g_clear_pointer(&monitor->tiles.tiles, g_array_unref);
        monitor->tiles = compositor_tile_use(compositor);
        monitor->changed_pixels = changed_pixels;
    }
    monitor->input_time = 0;
}

bool monitor_needs_frame(const Monitor *monitor) {
    return monitor->has_news;
}
