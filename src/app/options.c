#include "app/options.h"

#include "base/file.h"
#include "formats/image/file.h"

#include <string.h>

void options_finish(Options *options) {
    g_strfreev(options->plugins);
    g_strfreev(options->files);
    g_free(options->output);
    g_free(options->frame);
    g_free(options->refusals);
}

static gboolean read_number(const char *name, const char *text, double min, double max,
                            double *number, GError **error) {
    *number = scalar_to_number((Scalar){SCALAR_TEXT, .text = text});
    return (*number >= min && *number <= max) ||
           format_fail(error, "%s takes a number from %s to %s, not \"%s\"", name,
                       number_text(min).text, number_text(max).text, text);
}

static gboolean read_theme(const char *text, ExportTheme *theme, GError **error) {
    static const char *const names[] = {
        [EXPORT_LIGHT] = "light", [EXPORT_DARK] = "dark", [EXPORT_AUTO] = "auto"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (strcmp(text, names[i]) == 0) {
            *theme = (ExportTheme)i;
            return true;
        }
    return format_fail(error, "--theme takes light, dark or auto, not \"%s\"", text);
}

static gboolean read_value(const char *name, const char *text, void *data, GError **error) {
    Options *options = data;
    ExportOptions *export = &options->export;
    if (strcmp(name, "--ui-scale") == 0)
        return read_number(name, text, 0.5, 4, &options->ui_scale, error);
    if (strcmp(name, "--size") == 0)
        return read_number(name, text, 1, 4096, &options->size, error);
    if (strcmp(name, "--width") == 0)
        return read_number(name, text, 1, IMAGE_SIDE_LIMIT, &export->width, error);
    if (strcmp(name, "--scale") == 0)
        return read_number(name, text, 0.001, 1000, &export->scale, error);
    if (strcmp(name, "--theme") == 0)
        return read_theme(text, &export->theme, error);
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

static char *summary_of(const Subcommand *chosen, const Subcommand *subcommands) {
    GString *out = g_string_new(chosen->summary);
    for (const Subcommand *each = subcommands; each->name && !chosen->name; each++) {
        g_autofree char *call = g_strjoin(" ", each->name, each->usage, NULL);
        g_string_append_printf(out, "\n  dyndraw %-26s %s", call, each->brief);
    }
    return g_string_free(out, FALSE);
}

static GOptionContext *context_for(Options *options, const Subcommand *subcommands) {
    const GOptionEntry window[] = {
        {"play", 0, 0, G_OPTION_ARG_NONE, &options->play, "Start in Play", NULL},
        {"overlay", 0, 0, G_OPTION_ARG_NONE, &options->overlay,
         "Start with the vtable overlay open", NULL},
        {"tour", 0, 0, G_OPTION_ARG_NONE, &options->tour, "Show the tour", NULL},
        {"lessons", 0, 0, G_OPTION_ARG_NONE, &options->lessons, "Show the lessons on trait objects",
         NULL},
        VALUE_OPTION("ui-scale", "Real pixels to a logical one (default: the desktop's)", "F"),
        {"version", 0, 0, G_OPTION_ARG_NONE, &options->version, "Print the version", NULL},
        {0},
    };
    const GOptionEntry export[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output, "The file to write", "OUT"},
        VALUE_OPTION("width", "The picture's width in pixels", "PX"),
        VALUE_OPTION("scale", "Pixels to a unit of the drawing (default: 1)", "F"),
        {"frame", 0, 0, G_OPTION_ARG_FILENAME, &options->frame, "Show only this frame", "NAME"},
        VALUE_OPTION("padding", "Room around the content (default: 10)", "N"),
        VALUE_OPTION("background", "A colour such as #fff, or none", "COLOR"),
        VALUE_OPTION("theme", "light, dark or auto (default: light)", "THEME"),
        {"check", 0, 0, G_OPTION_ARG_NONE, &options->check,
         "Write nothing; fail if OUT is out of date", NULL},
        {0},
    };
    const GOptionEntry listing[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &options->json, "Print JSON", NULL}, {0}};
    const GOptionEntry inspection[] = {listing[0],
                                       {"code", 0, 0, G_OPTION_ARG_NONE, &options->code,
                                        "Add each function's source and first instructions", NULL},
                                       {0}};
    const GOptionEntry picture[] = {{"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
                                     "Also draw the changes, in a format that export writes",
                                     "PICTURE"},
                                    {0}};
    const GOptionEntry thumbnail[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output, "The PNG to write", "OUT"},
        VALUE_OPTION("size", "Its longer side, at most (default: 256)", "PX"),
        {0}};
    const GOptionEntry rest[] = {
        {"plugin", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->plugins,
         "Load a plug-in; may be repeated", "LIB.so"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->files, NULL, NULL},
        {0}};

    const GOptionEntry *const sets[] = {
        [OPTIONS_WINDOW] = window,   [OPTIONS_EXPORT] = export,
        [OPTIONS_LISTING] = listing, [OPTIONS_INSPECTION] = inspection,
        [OPTIONS_PICTURE] = picture, [OPTIONS_THUMBNAIL] = thumbnail};

    const Subcommand *subcommand = options->subcommand;
    GOptionGroup *group = g_option_group_new("dyndraw", "", "", options, NULL);
    if (sets[subcommand->options])
        g_option_group_add_entries(group, sets[subcommand->options]);
    g_option_group_add_entries(group, rest);
    g_autofree char *summary = summary_of(subcommand, subcommands);
    GOptionContext *context = g_option_context_new(subcommand->usage);
    g_option_context_set_summary(context, summary);
    g_option_context_set_main_group(context, group);
    return context;
}

static bool check_files(const Options *options, GError **error) {
    const Subcommand *subcommand = options->subcommand;
    const guint count = options->files ? g_strv_length(options->files) : 0;
    if (options->tour && options->lessons)
        return format_fail(error, "give --tour or --lessons, not both");
    if (count > 0 && (options->tour || options->lessons))
        return format_fail(error, "--%s takes no FILE", options->tour ? "tour" : "lessons");
    if (!subcommand->name)
        return count <= 1 ||
               format_fail(error, "\"%s\" is not a command, and a window takes only one FILE",
                           options->file);
    if (subcommand->file_count == 0)
        return count == 0 || format_fail(error, "%s takes no FILE", subcommand->name);
    return count == subcommand->file_count ||
           (subcommand->takes_more && count > subcommand->file_count) ||
           format_fail(error, "too %s files: %s takes %s",
                       count < subcommand->file_count ? "few" : "many", subcommand->name,
                       subcommand->usage);
}

static bool check_output(const Options *options, GError **error) {
    const OptionSet set = options->subcommand->options;
    if (!options->output)
        return (set != OPTIONS_EXPORT && set != OPTIONS_THUMBNAIL) ||
               format_fail(error, "%s needs -o OUT", options->subcommand->name);
    if (set == OPTIONS_THUMBNAIL)
        return true;
    const ExportFormat *format = export_format_for(options->output, error);
    if (!format || !export_format_accepts(format, &options->export, error))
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

bool options_parse(Options *options, const Subcommand *subcommands, char **argv, GError **error) {
    const guint position = subcommand_position(argv);
    const Subcommand *chosen = subcommands;
    while (chosen->name && g_strcmp0(argv[position], chosen->name) != 0)
        chosen++;
    options->subcommand = chosen;
    g_autofree char *name = g_strjoin(" ", "dyndraw", chosen->name, NULL);
    g_set_prgname(name);

    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (guint i = 0; argv[i]; i++)
        if (i != position || !chosen->name)
            g_strv_builder_add(kept, argv[i]);
    g_auto(GStrv) arguments = g_strv_builder_end(kept);
    g_autoptr(GOptionContext) context = context_for(options, subcommands);
    if (!g_option_context_parse_strv(context, &arguments, error))
        return false;
    options->file = options->files ? options->files[0] : NULL;
    options->export.frame = options->frame;
    return check_files(options, error) && check_output(options, error);
}
