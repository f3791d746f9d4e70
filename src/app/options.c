#include "app/options.h"

#include "formats/file.h"
#include "formats/image_file.h"
#include "inspect/report.h"

#include <stdio.h>
#include <string.h>

int complain(int status, const char *message) {
    g_autofree char *safe = terminal_safe(message);
    (void)fprintf(stderr, "dyndraw: %s\n", safe);
    return status;
}

void complain_of_each(const char *lines) {
    g_auto(GStrv) each = g_strsplit(lines ? lines : "", "\n", -1);
    for (char **line = each; *line; line++)
        complain(0, *line);
}

void options_finish(Options *options) {
    g_strfreev(options->plugins);
    g_free(options->file);
    g_free(options->output);
    g_free(options->frame);
}

static gboolean read_number(const char *name, const char *text, double min, double max,
                            double *number, GError **error) {
    *number = scalar_to_number((Scalar){SCALAR_TEXT, .text = text});
    return (*number >= min && *number <= max) ||
           format_fail(error, "%s takes a number from %s to %s, not \"%s\"", name,
                       number_text(min).text, number_text(max).text, text);
}

static gboolean read_value(const char *name, const char *text, void *data, GError **error) {
    Options *options = data;
    ExportOptions *export = &options->export;
    if (strcmp(name, "--ui-scale") == 0)
        return read_number(name, text, 0.5, 4, &options->ui_scale, error);
    if (strcmp(name, "--width") == 0)
        return read_number(name, text, 1, IMAGE_SIDE_LIMIT, &export->width, error);
    if (strcmp(name, "--scale") == 0)
        return read_number(name, text, 0.001, 1000, &export->scale, error);
    if (strcmp(name, "--padding") == 0) {
        export->has_padding = true;
        return read_number(name, text, 0, EXPORT_PADDING_LIMIT, &export->padding, error);
    }
    export->has_background = true;
    return color_parse(text, &export->background) ||
           format_fail(error, "%s takes #rgb, #rrggbb, #rrggbbaa or none, not \"%s\"", name, text);
}

/* GOption takes its callback as a data pointer. */
#define VALUE_OPTION(name, help, placeholder)                                                      \
    {                                                                                              \
        name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, (void *)read_value, help,          \
            placeholder                                                                            \
    }

static GOptionContext *context_for(Options *options, GStrv *files, gboolean *version) {
    static const char *const usages[] = {"[FILE]", "FILE -o OUT", "FILE", "", "LIB.so"};
    static const char *const summaries[] = {
        "Draws diagrams, sketches interfaces and marks up screenshots. FILE is a drawing\n"
        "or an image; - is standard input.\n\n"
        "Commands, which need no display and have a --help of their own:\n"
        "  dyndraw export FILE -o OUT        Write a drawing as PNG, SVG, PDF or HTML\n"
        "  dyndraw inspect FILE [--json]     List its objects and their vtables\n"
        "  dyndraw types [--json]            List every type, with traits and properties\n"
        "  dyndraw check-plugin LIB.so       Run the conformance suite on a plug-in",
        "Writes a drawing or an image in the format that OUT ends in: .png, .svg, .pdf, .html,\n"
        "or .dyndraw for a copy without the pixels that are cropped away.",
        "Lists a drawing's objects and their vtables, as they are in this process.",
        "Lists every type, with its traits and properties.",
        "Runs the conformance suite on each type of a plug-in.",
    };
    const GOptionEntry window[] = {
        {"play", 0, 0, G_OPTION_ARG_NONE, &options->play, "Start in Play", NULL},
        {"overlay", 0, 0, G_OPTION_ARG_NONE, &options->overlay,
         "Start with the vtable overlay open", NULL},
        {"tour", 0, 0, G_OPTION_ARG_NONE, &options->tour, "Show the tour", NULL},
        VALUE_OPTION("ui-scale", "Real pixels to a logical one (default: the desktop's)", "F"),
        {"version", 0, 0, G_OPTION_ARG_NONE, version, "Print the version", NULL},
        {0},
    };
    const GOptionEntry export[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output, "The file to write", "OUT"},
        VALUE_OPTION("width", "The picture's width in pixels", "PX"),
        VALUE_OPTION("scale", "Pixels to a unit of the drawing (default: 1)", "F"),
        {"frame", 0, 0, G_OPTION_ARG_FILENAME, &options->frame, "Show only this frame", "NAME"},
        VALUE_OPTION("padding", "Room around the content (default: 10)", "N"),
        VALUE_OPTION("background", "A colour such as #fff, or none", "COLOR"),
        {"check", 0, 0, G_OPTION_ARG_NONE, &options->check,
         "Write nothing; fail if OUT is out of date", NULL},
        {0},
    };
    const GOptionEntry listing[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &options->json, "Print JSON", NULL}, {0}};
    const GOptionEntry rest[] = {
        {"plugin", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->plugins,
         "Load a plug-in; may be repeated", "LIB.so"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, files, NULL, NULL},
        {0}};

    GOptionGroup *group = g_option_group_new("dyndraw", "", "", options, NULL);
    if (options->kind != RUN_CHECK_PLUGIN)
        g_option_group_add_entries(group, options->kind == RUN_WINDOW   ? window
                                          : options->kind == RUN_EXPORT ? export
                                                                        : listing);
    g_option_group_add_entries(group, rest);
    GOptionContext *context = g_option_context_new(usages[options->kind]);
    g_option_context_set_summary(context, summaries[options->kind]);
    g_option_context_set_main_group(context, group);
    return context;
}

static bool check_usage(const Options *options, guint file_count, GError **error) {
    const RunKind kind = options->kind;
    if (file_count > 1 && kind == RUN_WINDOW)
        return format_fail(error,
                           "\"%s\" is not export, inspect, types or check-plugin, and a window "
                           "takes only one FILE",
                           options->file);
    if (file_count > (kind != RUN_TYPES))
        return format_fail(error, kind == RUN_TYPES ? "types takes no FILE" : "give only one FILE");
    if (file_count == 0 && (kind == RUN_EXPORT || kind == RUN_INSPECT))
        return format_fail(error, "a FILE is needed");
    if (file_count == 0 && kind == RUN_CHECK_PLUGIN)
        return format_fail(error, "a plug-in to check is needed");
    if (file_count > 0 && options->tour)
        return format_fail(error, "--tour takes no FILE");
    if (kind == RUN_EXPORT && !options->output)
        return format_fail(error, "export needs -o OUT");
    const ExportFormat *format =
        kind == RUN_EXPORT ? export_format_for(options->output, error) : NULL;
    if (kind == RUN_EXPORT && (!format || !export_format_accepts(format, &options->export, error)))
        return false;
    if (options->export.width > 0 && options->export.scale > 0)
        return format_fail(error, "give --width or --scale, not both");
    return true;
}

/* Where a subcommand would be: first, or after any --plugin options. */
static guint subcommand_position(char **argv) {
    guint position = 1;
    while (argv[position] && argv[position + 1]) {
        if (strcmp(argv[position], "--plugin") == 0)
            position += 2;
        else if (g_str_has_prefix(argv[position], "--plugin="))
            position++;
        else
            break;
    }
    return position;
}

bool options_parse(Options *options, char **argv, GError **error) {
    static const char *const subcommands[] = {[RUN_EXPORT] = "export",
                                              [RUN_INSPECT] = "inspect",
                                              [RUN_TYPES] = "types",
                                              [RUN_CHECK_PLUGIN] = "check-plugin"};
    const guint position = subcommand_position(argv);
    for (RunKind kind = RUN_EXPORT; kind < RUN_VERSION; kind++)
        if (g_strcmp0(argv[position], subcommands[kind]) == 0)
            options->kind = kind;
    g_autofree char *name = g_strjoin(" ", "dyndraw", subcommands[options->kind], NULL);
    g_set_prgname(name);

    g_auto(GStrv) files = NULL;
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (guint i = 0; argv[i]; i++)
        if (i != position || options->kind == RUN_WINDOW)
            g_strv_builder_add(kept, argv[i]);
    g_auto(GStrv) arguments = g_strv_builder_end(kept);
    gboolean version = FALSE;
    g_autoptr(GOptionContext) context = context_for(options, &files, &version);
    if (!g_option_context_parse_strv(context, &arguments, error))
        return false;
    options->file = files ? g_strdup(files[0]) : NULL;
    options->export.frame = options->frame;
    if (version)
        options->kind = RUN_VERSION;
    return check_usage(options, files ? g_strv_length(files) : 0, error);
}
