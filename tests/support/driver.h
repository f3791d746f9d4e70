/* Uses the app as a person would, with no display: events go into a Shell, and its window is
 * painted after each. Points are in document coordinates unless a name says otherwise. */
#pragma once

#include "support/support.h"
#include "ui/shell.h"

enum { DRIVER_WIDTH = 1000, DRIVER_HEIGHT = 720 };

typedef struct {
    Shell *shell;
    Editor *editor; /* the shell's */
    cairo_surface_t *window;
    BoxOffer offer;
    char *clipboard; /* the text of that */
    BoxReceiver awaiting;
    unsigned held; /* modifiers, which apply to every event until this is changed */
    Point pointer; /* on screen */
    int64_t now;
    bool paints_briefly; /* as the real window does, so the picture may not be settled */
} Driver;

/* The one app that a test drives. */
extern Driver app;

/* Makes a suite with one case, whose every test has a fresh `app` with an empty drawing. */
Suite *suite_with_app(const char *name, TCase **tests);

/* The fixture that it adds. */
void start_app(void);
void stop_app(void);

/* Replaces `app` with a fresh one, in a window of that size. */
void restart_app(int width, int height);

/* Opens what parse_objects() makes, at 100% and with (0, 0) clear of the bars. */
void open_objects(const char *objects);

/* The same, and enters Play. */
void play_objects(const char *objects);

/* Input. */

/* Adds the time, the held modifiers and the pointer's place. */
void send_event(InputEvent event);

/* One chord such as "Ctrl+Shift+z", or several with spaces between. */
void press_keys(const char *chords);
void type_text(const char *text);

void move_to(Point at);
void press_at(Point at);
void release_at(Point at);
void click_at(Point at);
void double_click_at(Point at);
void drag(Point from, Point to);
void click_object(const char *id);
void turn_wheel(double right, double down);

/* Controls go by their ids in shell_controls(). */
bool has_control(const char *key);
void click_control(const char *key);

/* Replaces the text of a control, and presses Enter. */
void fill_control(const char *key, const char *text);

/* Types the title of the named command into the command palette. */
void run_from_palette(const char *command);

/* Delivers the ticks that the app asks for meanwhile. */
void pass_time(int64_t ms);

/* Runs what is ready in GLib's default main context, and paints. Every event ends with this. */
void run_ready_sources(void);

/* Paints until the picture is at full quality. It always is unless `paints_briefly`. */
void settle_picture(void);

/* Sleeps until some source has run, and paints. It is Check's time limit that ends a wait in vain.
 */
void await_source(void);
#define RUN_UNTIL(condition)                                                                       \
    while (!(condition))                                                                           \
    await_source()

/* While `offer` is empty the clipboard is another program's, and a paste waits for this. */
void answer_paste(Pasted pasted);

/* What another program would get; NULL if the form is not offered. */
GBytes *copied_form(const char *form);

/* Reading. Objects must exist. */

const Node *node_of(const char *id);
Point center_of(const char *id);
Value property_of(const char *id, const char *name);
Point on_screen(Point at);
Color window_pixel(Point at);

/* A copy of the window's pixels. */
Pixels screenshot(void);

/* How many pixels of the object's box differ from those in the screenshot. */
size_t changes_in(const char *id, Pixels before);

/* The id of the object's parent; "" if it has none. */
const char *parent_of(const char *id);

/* Selects just that object, with no click. */
void select_only(const char *id);

/* Opens the list of a select among the controls, and picks the option that starts with the text. */
void choose_in_control(const char *key, const char *option);

bool is_selected(const char *id);

/* Exactly one object must be. */
const char *selected_id(void);
size_t object_count(void);

/* To a thousandth, as a file has it. */
#define ASSERT_BOX(id, ...) assert_box((id), (Rect){__VA_ARGS__})
void assert_box(const char *id, Rect wanted);
