/* Jobs with components and stacks. The diagram lies beside them. */
#include "bench.h"

enum { MANY = 1000, COLUMNS = 25, LEFT = -6000 };

static void open_beside_diagram(size_t count, const char *objects) {
    open_diagram(count, "", objects);
    const double home = on_screen((Point){0}).x;
    while (on_screen((Point){LEFT, 0}).x < home)
        turn_wheel(-1, 0);
    settle_picture();
}

static void type_step(int number) {
    type_text(number % 6 ? "a" : " ");
}

static double type_in_master(size_t count) {
    g_autoptr(GString) objects = g_string_new(
        "{'id':'m','type':'component','x':-6000,'y':0,'w':200,'size_y':'hug','direction':'"
        "down','padding':8,'gap':4,'fill':'#fff'},"
        "{'id':'title','type':'text','parent':'m','text':'Title','size_x':'fill'},"
        "{'type':'button','parent':'m','label':'Buy','size_x':'fill'}");
    for (int i = 0; i < MANY; i++)
        g_string_append_printf(objects, ",{'type':'instance','master':'m','x':%d,'y':%d}",
                               LEFT + i % COLUMNS * 220, 200 + i / COLUMNS * 140);
    open_beside_diagram(count, objects->str);
    select_only("title");
    press_keys("Enter");
    return median_step(type_step);
}

static double drag_in_stack(size_t count) {
    g_autoptr(GString) objects = g_string_new(
        "{'id':'stack','type':'stack','x':-6000,'y':0,'gap':8,'padding':8,'fill':'#fff'}");
    for (int i = 0; i < MANY; i++)
        g_string_append_printf(
            objects, ",{'id':'b%d','type':'button','parent':'stack','w':600,'label':'Row %d'}", i,
            i);
    open_beside_diagram(count, objects->str);
    select_only("b2");
    return drag_from(center_of("b2"));
}

const Job layout_jobs[] = {
    {"Key in a master with 1,000 instances", type_in_master},
    {"Drag step in a stack of 1,000", drag_in_stack},
    {0},
};
