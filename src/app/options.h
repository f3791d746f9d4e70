/* The command line. */
#pragma once

#include "formats/export.h"

enum { EXIT_USAGE = 2 };

typedef enum { RUN_WINDOW, RUN_EXPORT, RUN_INSPECT, RUN_TYPES, RUN_VERSION } RunKind;

typedef struct {
    RunKind kind;
    char *file; /* may be NULL for the window */
    gboolean play, overlay, tour, json, check;
    double ui_scale; /* 0: the desktop's */
    char *output;
    char *frame;
    ExportOptions export;
} Options;

/* --help prints, and exits the program. */
bool options_parse(Options *options, char **argv, GError **error);
void options_finish(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_finish)

/* Prints one line on standard error, and returns `status`. */
int complain(int status, const char *message);
