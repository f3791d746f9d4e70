/* Jobs that select and change objects. */
#include "bench.h"

#include "editor/selection.h"
#include "scene/labels/placing.h"

enum { MANY = 1000, ARROWS = 200 };

static Point pressed;

static void drag_step(int number) {
    move_to(point_add(pressed, (Point){12 * (number + 1), 6 * (number + 1)}));
}

double drag_from(Point at) {
    press_at(pressed = at);
    return median_step(drag_step);
}

Point top_of(const char *id) {
    return (Point){center_of(id).x, node_of(id)->y + 8};
}

static double drag_bottom(size_t count) {
    open_diagram(count, "", "");
    return drag_from(top_of("s0"));
}

static double drag_snapping(size_t count) {
    app.editor->settings.snap = true;
    return drag_bottom(count);
}

static void select_many(void) {
    GArray *ids = ids_new();
    for (size_t i = 0; i < MIN(object_count(), MANY); i++)
        g_array_append_val(ids, scene_node(app.editor->scene, i)->id);
    selection_take(app.editor, ids);
}

static double drag_many(size_t count) {
    open_diagram(count, "", "");
    select_many();
    return drag_from(top_of("s1"));
}

/* A box with arrows all round it, each with the `keys`. */
static double drag_spokes(size_t count, int arrows, const char *keys) {
    g_autoptr(GString) more =
        g_string_new("{'id':'hub','type':'rect','x':700,'y':300,'w':90,'h':60,'fill':'#fff'}");
    for (int i = 0; i < arrows; i++)
        g_string_append_printf(more, ",{'type':'arrow','from':'hub','points':[[0,0],[%d,%d]]%s}",
                               (int)(745 + 300 * cos(i)), (int)(330 + 300 * sin(i)), keys);
    open_diagram(count, "", more->str);
    return drag_from(center_of("hub"));
}

static double drag_hub(size_t count) {
    return drag_spokes(count, ARROWS, "");
}

static double drag_labelled_hub(size_t count) {
    return drag_spokes(count, 20, ",'label':'sends the signed order and waits'");
}

#define AVOIDING_ARROW "{'type':'arrow','route':'elbow','avoid':true,'from':'%s','to':'s%zu'}"

/* The arrows go to the nearest shapes, among the diagram's own texts and arrows. */
static double drag_avoiding_hub(size_t count) {
    open_diagram(count, "", "");
    g_autoptr(GString) more =
        g_string_new("{'id':'hub','type':'rect','x':300,'y':170,'w':60,'h':30,'fill':'#fff'}");
    for (size_t shape = 0, joined = 0; joined < 20 && shape < count / 3; shape++) {
        g_autofree char *id = g_strdup_printf("s%zu", shape);
        if (point_distance(center_of(id), (Point){330, 185}) < 500 && ++joined)
            g_string_append_printf(more, "," AVOIDING_ARROW, "hub", shape);
    }
    open_diagram(count, "", more->str);
    return drag_from(center_of("hub"));
}

/* It is the time that opening them takes beyond opening the diagram alone. */
static double route_afresh(size_t count) {
    g_autofree char *diagram = diagram_objects(count, "");
    g_autoptr(GString) all = g_string_new(diagram);
    const size_t shapes = count / 3;
    for (size_t i = 0; i < MANY; i++) {
        g_autofree char *from = g_strdup_printf("s%zu", i % shapes);
        g_string_append_printf(all, "," AVOIDING_ARROW, from, (i + 2 + i % 5) % shapes);
    }
    return TIME_OF(drawing_free(parse_objects(all->str))) -
           TIME_OF(drawing_free(parse_objects(diagram)));
}

static double place_labels(size_t count) {
    g_autoptr(GString) more = g_string_new(NULL);
    for (int i = 0; i < MANY; i++)
        g_string_append_printf(
            more, "%s{'type':'arrow','from':'s%d','to':'s%d','label':'order %d is paid'}",
            i ? "," : "", i % (int)(count / 3), (i + 1) % (int)(count / 3), i);
    open_diagram(count, "", more->str);
    g_autoptr(Indexes) arrows = indexes_new();
    indexes_add_range(arrows, object_count() - MANY, object_count());
    return TIME_OF(labels_place(app.editor->scene, arrows));
}

static double marquee(size_t count) {
    open_diagram(count, "", "");
    return drag_from((Point){-20, -20});
}

static void type_step(int number) {
    type_text(number % 6 ? "a" : " ");
}

/* One paragraph, with the caret at its start. */
static void edit_long_text(size_t count) {
    g_autoptr(GString) more =
        g_string_new("{'id':'essay','type':'text','x':0,'y':0,'w':900,'text':'");
    const size_t length = g_ascii_strtoull(job_subject(), NULL, 10);
    for (int i = 0; more->len < length; i++)
        g_string_append_printf(more, "word%d ", i % 977);
    open_diagram(count, "", g_string_append(more, "'}")->str);
    selection_set_one(app.editor, symbol_intern("essay"));
    press_keys("Enter Ctrl+Home");
}

static double type_in_long_text(size_t count) {
    edit_long_text(count);
    return median_step(type_step);
}

static double keys_after(size_t count, const char *before, const char *timed) {
    open_diagram(count, "", "");
    press_keys(before);
    return TIME_OF(press_keys(timed));
}

static double select_all(size_t count) {
    return keys_after(count, "", "Ctrl+a");
}

static double delete_all(size_t count) {
    return keys_after(count, "Ctrl+a", "Delete");
}

static double undo_delete_all(size_t count) {
    return keys_after(count, "Ctrl+a Delete", "Ctrl+z");
}

static double paste_many(size_t count) {
    open_diagram(count, "", "");
    select_many();
    press_keys("Ctrl+c");
    return TIME_OF(press_keys("Ctrl+v"));
}

static double show_properties(size_t count) {
    open_diagram(count, "", "");
    return TIME_OF(click_at(top_of("s1")));
}

static double find(size_t count) {
    open_diagram(count, "", "");
    press_keys("Ctrl+f");
    return TIME_OF(send_event((InputEvent){INPUT_TEXT, .text = "ledger 1"}));
}

const Job edit_jobs[] = {
    {"drag step, bottom object", drag_bottom},
    {"drag step, snapping", drag_snapping},
    {"drag step, 1,000 objects", drag_many},
    {"drag step, box with 200 arrows", drag_hub},
    {"drag step, box with 20 labelled arrows", drag_labelled_hub},
    {"drag step, box with 20 avoiding arrows", drag_avoiding_hub},
    {"route 1,000 arrows afresh", route_afresh},
    {"place 1,000 arrows' labels", place_labels},
    {"marquee step", marquee},
    {"key in a text (2000 characters)", type_in_long_text},
    {"key in a text (50000 characters)", type_in_long_text},
    {"select one, with its properties", show_properties},
    {"select all", select_all},
    {"delete all", delete_all},
    {"undo delete all", undo_delete_all},
    {"paste 1,000 objects", paste_many},
    {"find", find},
    {0},
};
