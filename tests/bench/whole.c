/* Jobs that change every object at once. */
#include "bench.h"

#include "editor/commands/commands.h"
#include "editor/selection.h"

static void select_diagram(size_t count) {
    open_diagram(count, "", "");
    press_keys("Ctrl+a");
}

static void run_command(const char *name) {
    command_run(command_named(name), app.editor);
    run_ready_sources();
}

/* The subject is the names of commands, of which the last is timed. */
static double last_command(size_t count) {
    g_auto(GStrv) names = g_strsplit(job_subject(), " ", 0);
    double time = 0;
    select_diagram(count);
    for (char **name = names; *name; name++)
        time = TIME_OF(run_command(*name));
    return time;
}

/* Moving all of them in the order would change nothing. */
static double restack_shapes(size_t count) {
    open_diagram(count, "", "");
    GArray *ids = ids_new();
    for (size_t i = 0; i < object_count(); i += 3)
        g_array_append_val(ids, scene_node(app.editor->scene, i)->id);
    selection_take(app.editor, ids);
    run_ready_sources();
    return TIME_OF(run_command(job_subject()));
}

static double restyle(size_t count) {
    select_diagram(count);
    return TIME_OF(click_control("property-stroke-3"));
}

static double drag_all(size_t count) {
    select_diagram(count);
    return drag_from(top_of("s1"));
}

static double drop_all(size_t count) {
    select_diagram(count);
    press_at(top_of("s1"));
    move_to(point_add(top_of("s1"), (Point){40, 40}));
    return TIME_OF(send_event((InputEvent){INPUT_RELEASE, .clicks = 1}));
}

static double drag_group(size_t count) {
    select_diagram(count);
    run_command("group");
    return drag_from(top_of("s1"));
}

static double resize_all(size_t count) {
    select_diagram(count);
    return drag_from(point_sub(rect_origin(selection_bounds(app.editor)), (Point){4, 4}));
}

static void far_pan_step(int number) {
    (void)number;
    turn_wheel(1, 2);
}

static double pan_selected(size_t count) {
    select_diagram(count);
    move_to((Point){800, 400});
    return median_step(far_pan_step);
}

const Job whole_jobs[] = {
    {"all: pan step", pan_selected},
    {"all: drag step", drag_all},
    {"all: drag step, as a group", drag_group},
    {"all: let go of a drag", drop_all},
    {"all: resize step", resize_all},
    {"all: change the colour", restyle},
    {"all (nudge-right)", last_command},
    {"all (nudge-right undo)", last_command},
    {"all (group)", last_command},
    {"all (group ungroup)", last_command},
    {"all (align-right)", last_command},
    {"all (distribute-across)", last_command},
    {"all (same-size)", last_command},
    {"all (flip-across)", last_command},
    {"all (rotate)", last_command},
    {"all (lock)", last_command},
    {"all (copy)", last_command},
    {"all (copy paste)", last_command},
    {"all (duplicate)", last_command},
    {"all shapes (forward)", restack_shapes},
    {"all shapes (to-front)", restack_shapes},
    {0},
};
