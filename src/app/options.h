/* The command line. */
#pragma once

#include "formats/export/export.h"

enum { EXIT_USAGE = 2, EXIT_TROUBLE = 2 };

typedef struct Options Options;

/* Sets of options that a subcommand may take, beside --plugin. */
typedef enum {
    OPTIONS_NONE,
    OPTIONS_WINDOW,
    OPTIONS_EXPORT,
    OPTIONS_LISTING,
    OPTIONS_INSPECTION,
    OPTIONS_PICTURE,
    OPTIONS_THUMBNAIL,
} OptionSet;

typedef struct {
    const char *name; /* NULL for the window */
    const char *usage;
    const char *brief;   /* in the list of subcommands */
    const char *summary; /* in its own --help */
    /* Gives the exit status; or sets the error, and the status is then `failure`. */
    int (*run)(const Options *options, GError **error);
    guint file_count;
    OptionSet options;
    int failure;
    bool skips_plugin_folder;
    bool takes_more; /* it accepts more files than `file_count` */
} Subcommand;

struct Options {
    const Subcommand *subcommand;
    GStrv files;      /* may be NULL */
    const char *file; /* the first of them; may be NULL for the window */
    GStrv plugins;    /* may be NULL */
    gboolean play, overlay, tour, lessons, json, code, check, version;
    double ui_scale; /* 0: the desktop's */
    double size;     /* of a thumbnail; 0: the usual one */
    char *output;
    char *frame;
    char *refusals; /* why plug-ins in the user's folder were not loaded; may be NULL */
    ExportOptions export;
};

/* The last of `subcommands` is the window. --help prints, and exits the program. */
bool options_parse(Options *options, const Subcommand *subcommands, char **argv, GError **error);
void options_finish(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_finish)
