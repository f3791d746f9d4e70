/* The program: the window, or one of the commands that need none. */
#include "app/holder.h"
#include "app/launch.h"
#include "app/x11_clipboard.h"
#include "catalog/plugins.h"
#include "conform/apart.h"
#include "formats/file.h"
#include "inspect/report.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATIENCE_SECONDS = 5 };

/* Takes the text. */
static bool print(char *text, GError **error) {
    const bool is_written = fputs(text, stdout) >= 0 && fflush(stdout) == 0;
    const int cause = errno;
    g_free(text);
    return is_written || format_fail(error, "standard output: %s", g_strerror(cause));
}

static bool inspect(const Options *options, GError **error) {
    g_autoptr(Drawing) drawing = drawing_open(options->file, error);
    return drawing &&
           print((options->json ? inspection_json : inspection_table)(drawing->scene), error);
}

static bool export(const Options *options, GError **error) {
    if (file_is_same(options->file, options->output))
        return format_fail(error, "%s: this is the file being read; export to another",
                           options->output);
    g_autoptr(Drawing) drawing = drawing_open(options->file, error);
    if (!drawing)
        return false;
    g_autoptr(GBytes) bytes = export_drawing(drawing, options->output, &options->export, error);
    if (!bytes) {
        g_prefix_error(error, "%s: ", options->file);
        return false;
    }
    if (!options->check)
        return file_write(options->output, bytes, error);
    g_autoptr(GBytes) existing = file_read(options->output, error);
    return existing && (g_bytes_equal(existing, bytes) ||
                        format_fail(error, "%s: it is out of date", options->output));
}

static bool check_type(const char *path, const ObjectType *type, GError **error) {
    g_autoptr(GPtrArray) faults = conform_check_apart(type, PATIENCE_SECONDS);
    for (guint i = 0; i < faults->len; i++) {
        g_autofree char *line = g_strconcat(path, ": ", g_ptr_array_index(faults, i), NULL);
        complain(EXIT_FAILURE, line);
    }
    g_autofree char *name = terminal_safe(type->type.name);
    return faults->len == 0 && print(g_strdup_printf("type %s: ok\n", name), error);
}

static int check_plugin(const char *path) {
    g_autofree char *fault = conform_find_loading_fault(path, PATIENCE_SECONDS);
    g_autofree char *refusal = fault ? g_strconcat(path, ": ", fault, NULL) : plugins_add(path);
    if (refusal)
        return complain(EXIT_FAILURE, refusal);
    g_autoptr(GError) error = NULL;
    int status = EXIT_SUCCESS;
    for (const ObjectType *const *type = plugin_types(path); type && *type && !error; type++)
        if (!check_type(path, *type, &error))
            status = EXIT_FAILURE;
    return error ? complain(EXIT_FAILURE, error->message) : status;
}

static bool run_command(const Options *options, GError **error) {
    switch (options->kind) {
    case RUN_EXPORT:
        return export(options, error);
    case RUN_INSPECT:
        return inspect(options, error);
    case RUN_TYPES:
        return print(options->json ? types_json() : types_table(), error);
    default:
        return print(g_strdup(PACKAGE_NAME " " PACKAGE_VERSION "\n"), error);
    }
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], HOLDER_OPTION) == 0)
        return x11_clipboard_hold() ? EXIT_SUCCESS : EXIT_FAILURE;
    (void)setlocale(LC_CTYPE, "");
    (void)signal(SIGXFSZ, SIG_IGN); /* so that a size limit is an error to report */
    g_auto(Options) options = {0};
    g_autoptr(GError) error = NULL;
    if (!options_parse(&options, argv, &error)) {
        g_autofree char *message =
            g_strdup_printf("%s (see %s --help)", error->message, g_get_prgname());
        return complain(EXIT_USAGE, message);
    }
    for (char **path = options.plugins; path && *path; path++) {
        g_autofree char *refusal = plugins_add(*path);
        if (refusal)
            return complain(EXIT_FAILURE, refusal);
    }
    if (options.kind == RUN_CHECK_PLUGIN) /* the folder may well hold an earlier build of it */
        return check_plugin(options.file);
    g_autofree char *refusals = options.kind == RUN_VERSION ? NULL : plugins_add_folder();
    complain_of_each(refusals);
    if (options.kind == RUN_WINDOW || options.kind == RUN_EXPORT)
        text_warm_up();
    if (options.kind == RUN_WINDOW)
        return launch(&options, refusals);
    return run_command(&options, &error) ? EXIT_SUCCESS : complain(EXIT_FAILURE, error->message);
}
