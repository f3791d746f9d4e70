/* Jobs that move the view, or open a panel. */
#include "bench.h"

static const Point MID_VIEW = {800, 400};

static void pan_step(int number) {
    turn_wheel(0, number % 2 ? -1 : 1);
}

static void far_pan_step(int number) {
    (void)number;
    turn_wheel(1, 2);
}

static void zoom_step(int number) {
    app.held = MOD_CTRL;
    pan_step(number);
}

/* Each is to a level that has not been seen. */
static void new_zoom_step(int number) {
    app.held = MOD_CTRL;
    turn_wheel(0, number % 2 ? -1.01 : 1);
}

static double step_in(size_t count, const char *keys, const char *chords, void (*step)(int)) {
    open_diagram(count, keys, "");
    press_keys(chords);
    move_to(MID_VIEW);
    return median_step(step);
}

static double pan(size_t count) {
    return step_in(count, "", "", pan_step);
}

static double pan_far(size_t count) {
    return step_in(count, "", "", far_pan_step);
}

static double pan_sketch(size_t count) {
    return step_in(count, ",'look':'sketch'", "", far_pan_step);
}

static double pan_with_overlay(size_t count) {
    return step_in(count, "", "F12", far_pan_step);
}

static double pan_with_tab(size_t count, const char *tab) {
    open_diagram(count, "", "");
    press_keys("F12");
    click_object("s0"); /* for the Calls tab to show */
    click_control(tab);
    move_to(MID_VIEW);
    return median_step(far_pan_step);
}

static double pan_with_object(size_t count) {
    return pan_with_tab(count, "overlay-tab/Object");
}

/* Each step is to another object, whose diagram must be built. */
static void hover_step_between(int number) {
    move_to(center_of(number % 2 ? "s0" : "s1"));
}

static double hover_with_overlay(size_t count) {
    return step_in(count, "", "F12", hover_step_between);
}

static double pan_with_types(size_t count) {
    return pan_with_tab(count, "overlay-tab/Types");
}

static double pan_with_calls(size_t count) {
    return pan_with_tab(count, "overlay-tab/Calls");
}

static double pan_with_frame(size_t count) {
    return pan_with_tab(count, "overlay-tab/Frame");
}

static double zoom(size_t count) {
    return step_in(count, "", "", zoom_step);
}

static double zoom_anew(size_t count) {
    return step_in(count, "", "", new_zoom_step);
}

/* These time the first answer, as the real window gives it. */
static double fit_briefly(size_t count) {
    open_diagram(count, "", "");
    app.paints_briefly = true;
    return TIME_OF(send_event((InputEvent){INPUT_KEY, .modifiers = MOD_SHIFT, .key = '1'}));
}

static void open_far_out(size_t count) {
    fit_briefly(count);
    settle_picture();
    move_to(center_of("s20"));
}

static double step_far_out(size_t count, void (*step)(int)) {
    open_far_out(count);
    return median_step(step);
}

static double pan_far_out(size_t count) {
    return step_far_out(count, pan_step);
}

static double zoom_far_out(size_t count) {
    return step_far_out(count, new_zoom_step);
}

static void move_step(int number) {
    (void)number;
    app.pointer = point_add(app.pointer, (Point){7, 12});
    send_event((InputEvent){.kind = INPUT_MOVE});
}

static double hover_far_out(size_t count) {
    return step_far_out(count, move_step);
}

static double click_far_out(size_t count) {
    open_far_out(count);
    return TIME_OF(click_object("s20"));
}

static double drag_far_out(size_t count) {
    open_far_out(count);
    press_at(center_of("s20"));
    return median_step(move_step);
}

static double play_crowded_frame(size_t count) {
    g_autofree char *diagram = diagram_objects(count, "");
    g_autoptr(GString) objects = g_string_new(diagram);
    g_string_replace(objects, "'type'", "'parent':'all','type'", 0);
    g_autofree char *frame = g_strdup_printf("{'id':'all','type':'frame','w':%.0f,'h':%.0f},",
                                             94 * sqrt((double)count), 59 * sqrt((double)count));
    open_objects(g_string_prepend(objects, frame)->str);
    app.paints_briefly = true;
    return TIME_OF(send_event((InputEvent){INPUT_KEY, .key = KEY_F1 + 4}));
}

static double keys_in(size_t count, const char *chords) {
    open_diagram(count, "", "");
    return TIME_OF(press_keys(chords));
}

static double fit_all(size_t count) {
    return keys_in(count, "Shift+1");
}

static double open_layers(size_t count) {
    return keys_in(count, "Ctrl+l");
}

static double open_overlay(size_t count) {
    return keys_in(count, "F12");
}

static double open_palette(size_t count) {
    return keys_in(count, "w");
}

const Job view_jobs[] = {
    {"pan step", pan},
    {"pan step into new ground", pan_far},
    {"pan step, sketch look", pan_sketch},
    {"pan step, overlay open", pan_with_overlay},
    {"pan step, Object tab", pan_with_object},
    {"hover step, Object tab", hover_with_overlay},
    {"pan step, Types tab", pan_with_types},
    {"pan step, Calls tab", pan_with_calls},
    {"pan step, Frame tab", pan_with_frame},
    {"zoom step, there and back", zoom},
    {"zoom step to a new level", zoom_anew},
    {"zoom to fit, first answer", fit_briefly},
    {"zoom to fit, settled", fit_all},
    {"far out: pan step", pan_far_out},
    {"far out: zoom step", zoom_far_out},
    {"far out: hover step", hover_far_out},
    {"far out: click", click_far_out},
    {"far out: drag step", drag_far_out},
    {"Play: full frame, first answer", play_crowded_frame},
    {"open the layers panel", open_layers},
    {"open the overlay", open_overlay},
    {"open the widget palette", open_palette},
    {0},
};
