/* The command line. */
#pragma once

#include "formats/export.h"

enum { EXIT_USAGE = 2 };

typedef enum {
    RUN_WINDOW,
    RUN_EXPORT,
    RUN_INSPECT,
    RUN_TYPES,
    RUN_CHECK_PLUGIN,
    RUN_VERSION
} RunKind;

typedef struct {
    RunKind kind;
    char *file;    /* may be NULL for the window */
    GStrv plugins; /* may be NULL */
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

/* The same for each line of `lines`, which may be NULL. */
void complain_of_each(const char *lines);
