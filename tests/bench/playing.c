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

const Job play_jobs[] = {
    {"Play: enter", enter_play},
    {"Play: click a link", follow_link},
    {"Play: key in a text box", type_in_box},
    {"Play: enter, with no frames", enter_play_on_canvas},
    {"Play: click, with no frames", click_on_canvas},
    {0},
};
