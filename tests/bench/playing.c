/* Jobs in Play. The diagram lies beside two linked screens. */
#include "bench.h"

static void open_screens(size_t count) {
    open_diagram(count, "",
                 "{'id':'one','type':'frame','x':-900,'y':0,'w':390,'h':700},"
                 "{'id':'name','type':'textbox','parent':'one','name':'name','x':-880,'y':40},"
                 "{'id':'go','type':'button','parent':'one','x':-880,'y':120,'label':'Go',"
                 "'on_click':[{'do':'goto','target':'two'}]},"
                 "{'id':'two','type':'frame','x':-450,'y':0,'w':390,'h':700},"
                 "{'type':'text','parent':'two','x':-430,'y':40,'text':'Hello, {name}'}");
}

static double enter_play(size_t count) {
    open_screens(count);
    return TIME_OF(press_keys("F5"));
}

static double follow_link(size_t count) {
    open_screens(count);
    press_keys("F5");
    press_at(center_of("go"));
    return TIME_OF(send_event((InputEvent){INPUT_RELEASE, .clicks = 1}));
}

static void type_step(int number) {
    type_text(number % 6 ? "a" : " ");
}

static double type_in_box(size_t count) {
    open_screens(count);
    press_keys("F5");
    click_object("name");
    return median_step(type_step);
}

static double enter_play_on_canvas(size_t count) {
    open_diagram(count, "", "");
    return TIME_OF(press_keys("F5"));
}

static double click_on_canvas(size_t count) {
    open_diagram(count, "", "{'id':'tick','type':'checkbox','x':400,'y':280,'label':'Tick'}");
    press_keys("F5");
    return TIME_OF(click_object("tick"));
}

static void click_step(int number) {
    (void)number;
    click_object("add");
}

/* Each of 100 variables has 100 of the objects, half by a binding and half in a text. */
static double click_among_bound(size_t count) {
    g_autoptr(GString) objects =
        g_string_new("{'id':'screen','type':'frame','x':0,'y':0,'w':1600,'h':6000},"
                     "{'id':'add','type':'button','parent':'screen','label':'Add','on_click':[{'do'"
                     ":'set','target':'v0','to':'v0 + 1'}]}");
    for (int i = 0; i < 100; i++)
        g_string_append_printf(objects, ",{'id':'v%d','type':'variable','name':'v%d','value':0}", i,
                               i);
    for (int i = 0; i < 10000; i++)
        g_string_append_printf(
            objects,
            i % 2 ? ",{'type':'text','parent':'screen','x':%d,'y':%d,'text':'{= v%d * 2}'}"
                  : ",{'type':'rect','parent':'screen','x':%d,'y':%d,'w':20,'h':20,'bind':{'hidden'"
                    ":'v%d %% 2'}}",
            i % 50 * 32, 60 + i / 50 * 28, i / 2 % 100);
    open_diagram(count, "", objects->str);
    press_keys("F5");
    return median_step(click_step);
}

const Job play_jobs[] = {
    {"Play: enter", enter_play},
    {"Play: click a link", follow_link},
    {"Play: key in a text box", type_in_box},
    {"Play: click, among 10,000 bound objects", click_among_bound},
    {"Play: enter, with no frames", enter_play_on_canvas},
    {"Play: click, with no frames", click_on_canvas},
    {0},
};
