/* The monkey works the whole app with random input, and checks it as it goes. An episode starts a
 * fresh app in a fresh home folder, and all that happens in it follows from its seed.
 *
 * monkey.c runs an episode, monkey_whims.c picks gestures, monkey_hands.c makes them,
 * monkey_world.c plays the other programs and the disk, and monkey_checks.c knows what must hold.
 */
#pragma once

#include "support/driver.h"

/* How far it has got. It is kept where it outlives a crash. */
typedef struct {
    uint32_t seed;
    uint32_t event;         /* of that episode */
    uint64_t events, moves; /* of all episodes */
    bool is_under_way;
} Whereabouts;

/* Compiles the plug-ins, which cannot be done once the process is confined. */
void monkey_prepare(const char *folder);

/* Empties `home`, and makes it the working folder. */
void monkey_run_episode(const char *home, uint32_t seed, uint32_t events, Whereabouts *whereabouts);

/* The rest is for the monkey's own files. */

/* From 0, up to but not including `limit`. */
int roll(size_t limit);
double roll_between(double low, double high);

static inline bool one_in(int times) {
    return roll((size_t)times) == 0;
}

#define ONE_OF(array) ((array)[roll(G_N_ELEMENTS(array))])

/* Fails the test, with the seed and the event's number. */
_Noreturn void monkey_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* As send_event(), but a frame is painted only now and then, as under a flood of input. */
void monkey_send(InputEvent event);

void resize_window(void);
void wait_a_while(void);

/* Ends the app as SIGTERM does, and starts another, which recovers what it can. */
void start_again(void);

/* monkey_whims.c */
void make_gesture(void);

/* monkey_hands.c */
void click_canvas(void);
void drag_on_canvas(void);
void drag_handle(void);
void spin_wheel(void);
void send_stray_event(void);
void enter_text(const char *text);
void hit_some_key(void);
void edit_text(void);
void hold_space_and_drag(void);
void point_by_keys(void);
void escape(void);
void work_controls(void);
void work_control_like(const char *start);
void hit_key(Key key, unsigned modifiers);
Point some_place(void);

/* monkey_world.c */
void furnish_home(const char *home);
void open_some_drawing(void);
const char *some_text(void);
const char *some_number(void);
const char *some_file_name(void);
void answer_some_paste(void);
void use_clipboard_elsewhere(void);
void drop_file(const char *path);
void drop_something(void);
void change_file_elsewhere(void);
void rebuild_plugin(void);

/* monkey_checks.c. The first is for after every event. */
void check_event(void);
void check_invariants(void);
void check_resolved(void);
void resolving_forget(void);
void check_undo(void);
void check_reopening(void);
void check_screen(void);
void check_recovery(void);

/* For when the app has gone, and the drawing with it. */
void checks_forget(void);
