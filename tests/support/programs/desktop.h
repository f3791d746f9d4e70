/* The built program in a real window, on an X server of the test's own. */
#pragma once

#include "support/programs/program.h"
#include "support/support.h"

/* It is Check's time limit that ends a wait in vain. */
#define WAIT_UNTIL(condition)                                                                      \
    while (!(condition))                                                                           \
    mark_point(), g_usleep(50000)

typedef struct {
    TempFolder *home;
    GPid program;
    char *output; /* of the last tool */
} Desktop;

extern Desktop desktop;

/* Returns false, having called skip(), if a tool is not installed. */
bool start_desktop(void);
void stop_desktop(void);

/* Ends the X server under the program, waits for that to end too, and starts another server. */
void lose_the_server(void);

/* Returns once it takes keys, with its inspection JSON as the output. `file` may be NULL. */
void start_program(char *file);
void quit_program(void);

/* For all that is started from now on. */
void set_desktop_variable(const char *name, const char *value);

/* It runs in the home until it ends, or the test does. */
GPid start_tool(char **argv);

/* Returns whether the tool succeeded and printed `part`. */
bool prints(const char *command, const char *part);

/* The tool must succeed. */
void run_tool(const char *format, ...) G_GNUC_PRINTF(1, 2);

bool title_has(const char *part);
bool clipboard_has(const char *part);
void copy_inspection(void);

/* What the screen shows in an area of whole pixels. */
Pixels screen_pixels(Rect area);

/* A copy of such an area, to compare with that. */
Pixels opaque_part(Pixels whole, Rect area);
